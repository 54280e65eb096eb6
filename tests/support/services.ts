// Stand-ins for every outside service, on loopback. They are strict about what Fermi's own requests look like.
import { createHash } from "node:crypto";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import { KEY } from "./home.ts";
import { listRoutes, type ModelLists, usualModels } from "./model-lists.ts";
import { listen } from "./window.ts";

export interface Seen {
  /** Host and path, as in `api.openai.com/v1/models`. */
  address: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  body: Record<string, string>;
  time: number;
}

type Reply = [status: number, body: unknown] | undefined;
/** With no reply, the request is left waiting. */
export type Route = (request: Seen, response: ServerResponse) => Reply;

const CHATGPT_CLIENT = "app_EMoamEEZ73f0CkXaXp7hrann";
const GITHUB_CLIENT = "Iv1.b507a08c87ecfe98";
const REDIRECTS = ["http://localhost:1455/auth/callback", "http://localhost:1457/auth/callback"];
export const GITHUB_TOKEN = "ghu_markergithub0000000000";
const GATEWAY_TOKEN = "markergateway";
const CHATGPT_ACCOUNT = "account-1";
const sha256 = (text = ""): string => createHash("sha256").update(text).digest("base64url");

export function jwt(expires = 4102444800): string {
  const claims = {
    exp: expires,
    "https://api.openai.com/profile": { email: "user@example.com" },
    "https://api.openai.com/auth": { chatgpt_plan_type: "plus", chatgpt_account_id: CHATGPT_ACCOUNT },
  };
  return `e30.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.markersignature`;
}

export class Services {
  readonly seen: Seen[] = [];
  readonly routes: Record<string, Route> = {};
  /** What GitHub says to each poll before it grants the token. */
  githubAnswers: string[] = [];
  /** What each service lists. `onlyNewerModels()` leaves none that Fermi's catalogue has. */
  models: ModelLists = usualModels();
  earlyPolls = 0;
  refreshToken = "markerrefresh-0";
  url = "";
  readonly #grants = new Map<string, { challenge: string; redirect: string }>();
  readonly #server = createServer(async (request, response) => {
    const url = new URL(request.url ?? "", this.url);
    const text = Buffer.concat(await request.toArray()).toString();
    const body = text.startsWith("{") ? JSON.parse(text) : Object.fromEntries(new URLSearchParams(text));
    const seen = {
      address: url.pathname.slice(1),
      query: url.searchParams,
      headers: request.headers,
      body,
      time: Date.now(),
    };
    this.seen.push(seen);
    const reply = (this.routes[seen.address] ?? ((): Reply => [404, {}]))(seen, response);
    if (!reply) return;
    const isRaw = typeof reply[1] === "string" || Buffer.isBuffer(reply[1]);
    response
      .writeHead(reply[0], { "content-type": isRaw ? "text/html" : "application/json" })
      .end(isRaw ? reply[1] : JSON.stringify(reply[1]));
  });

  static async start(): Promise<Services> {
    const services = new Services();
    services.url = `http://127.0.0.1:${await listen(services.#server)}`;
    const chatgpt = { token: jwt(), account: CHATGPT_ACCOUNT };
    Object.assign(
      services.routes,
      listRoutes(() => services.models, { key: KEY, chatgpt, gateway: GATEWAY_TOKEN }),
    );
    services.#serveChatGpt();
    services.#serveGitHub();
    return services;
  }

  /** Plays the issuer's part in the browser, and gives the address that it would redirect to. */
  authorize(opened: string): URL {
    const { origin, pathname, searchParams } = new URL(opened);
    const { redirect_uri = "", code_challenge = "", state = "", ...rest } = Object.fromEntries(searchParams);
    const expected = {
      response_type: "code",
      client_id: CHATGPT_CLIENT,
      scope: "openid profile email offline_access",
      code_challenge_method: "S256",
      id_token_add_organizations: "true",
      codex_cli_simplified_flow: "true",
      originator: "fermi",
    };
    const isRight =
      origin + pathname === "https://auth.openai.com/oauth/authorize" &&
      Object.entries(expected).every(([name, value]) => rest[name] === value);
    if (!isRight || !REDIRECTS.includes(redirect_uri) || state.length < 16)
      throw new Error(`The issuer refuses ${opened}`);
    const code = `code-${this.#grants.size}-${state}`;
    this.#grants.set(code, { challenge: code_challenge, redirect: redirect_uri });
    return new URL(
      `${redirect_uri.replace("localhost", "127.0.0.1")}?${new URLSearchParams({ code, state })}`,
    );
  }

  /** Whether a poll came before `seconds` had passed since the request before it. */
  #isEarly(prefix: string, seconds: number): boolean {
    const [previous, now] = this.seen.filter(({ address }) => address.startsWith(prefix)).slice(-2);
    const isEarly = (now?.time ?? 0) - (previous?.time ?? 0) < seconds * 1000;
    this.earlyPolls += Number(isEarly);
    return isEarly;
  }

  #serveChatGpt(): void {
    const device = "auth.openai.com/api/accounts/deviceauth";
    let polls = 0;
    const tokens = (): Reply => [
      200,
      { id_token: jwt(), access_token: jwt(), refresh_token: (this.refreshToken += "r") },
    ];
    this.routes["auth.openai.com/oauth/token"] = ({ body, headers }) => {
      const grant = this.#grants.get(body.code ?? "");
      this.#grants.delete(body.code ?? "");
      if (
        headers["content-type"] !== "application/x-www-form-urlencoded" ||
        body.client_id !== CHATGPT_CLIENT
      )
        return [400, { error: "invalid_request" }];
      if (body.grant_type === "refresh_token")
        return body.refresh_token === this.refreshToken
          ? tokens()
          : [401, { error: { code: "refresh_token_reused" } }];
      return grant?.challenge === sha256(body.code_verifier) && grant.redirect === body.redirect_uri
        ? tokens()
        : [400, { error: "invalid_grant" }];
    };
    this.routes[`${device}/usercode`] = ({ body }) =>
      body.client_id === CHATGPT_CLIENT
        ? [200, { device_auth_id: "device", user_code: "WXYZ-1234", interval: "3" }]
        : [400, {}];
    this.routes[`${device}/token`] = ({ body }) => {
      if (this.#isEarly(device, 3) || body.device_auth_id !== "device" || body.user_code !== "WXYZ-1234")
        return [429, {}];
      this.#grants.set("by-device", {
        challenge: sha256("verifier"),
        redirect: "https://auth.openai.com/deviceauth/callback",
      });
      return polls++ ? [200, { authorization_code: "by-device", code_verifier: "verifier" }] : [403, {}];
    };
    this.routes["chatgpt.com/backend-api/wham/usage"] = ({ headers }) =>
      headers.authorization === `Bearer ${jwt()}`
        ? [
            200,
            {
              plan_type: "pro",
              rate_limit: {
                primary_window: { used_percent: 25 },
                secondary_window: { used_percent: 60, reset_at: 4102444800 },
              },
            },
          ]
        : [401, {}];
  }

  #serveGitHub(): void {
    let interval = 3;
    this.routes["github.com/login/device/code"] = ({ body }) =>
      body.client_id === GITHUB_CLIENT && body.scope === "read:user"
        ? [
            200,
            {
              device_code: "markerdevice",
              user_code: "ABCD-5678",
              verification_uri: "https://github.com/login/device",
              interval: (interval = 3),
              expires_in: 900,
            },
          ]
        : [404, { error: "Not Found" }];
    this.routes["github.com/login/oauth/access_token"] = ({ body, headers }) => {
      const isRight =
        body.device_code === "markerdevice" &&
        body.client_id === GITHUB_CLIENT &&
        body.grant_type === "urn:ietf:params:oauth:grant-type:device_code";
      if (!isRight || headers.accept !== "application/json") return [200, "error=incorrect_device_code"];
      const error = this.#isEarly("github.com/login", interval) ? "slow_down" : this.githubAnswers.shift();
      if (error === "slow_down") interval += 5;
      return [200, error ? { error } : { access_token: GITHUB_TOKEN, token_type: "bearer", scope: "" }];
    };
    const signedIn =
      (body: object): Route =>
      ({ headers }) =>
        headers.authorization === `token ${GITHUB_TOKEN}` &&
        headers["editor-version"] &&
        headers["user-agent"]?.startsWith("GitHubCopilotChat")
          ? [200, body]
          : [401, {}];
    this.routes["api.github.com/copilot_internal/v2/token"] = signedIn({
      token: GATEWAY_TOKEN,
      expires_at: 4102444800,
      endpoints: { api: "https://api.individual.githubcopilot.com" },
    });
    this.routes["api.github.com/copilot_internal/user"] = signedIn({ copilot_plan: "individual" });
    this.routes["api.github.com/user"] = ({ headers }) => {
      if (headers.authorization !== `token ${GITHUB_TOKEN}`) return [401, {}];
      // The public API knows none of the versions that Copilot's part does.
      const isKnown = (headers["x-github-api-version"] ?? "2022-11-28") === "2022-11-28";
      return isKnown && headers["user-agent"] ? [200, { login: "example-user" }] : [400, {}];
    };
  }

  stop(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}
