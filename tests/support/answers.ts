// Stand-ins for the models themselves. They refuse what the real services are known to refuse.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer, request, type RequestListener } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { join } from "node:path";
import { type Home, KEY } from "./home.ts";
import { jwt, type Route, type Seen, type Services } from "./services.ts";
import { listen } from "./window.ts";

export const ANSWER = "Hello, the connection works.";
export const CHATGPT = "chatgpt.com/backend-api/codex/responses";
export const COPILOT = "api.individual.githubcopilot.com";
export const ANTHROPIC = "api.anthropic.com/v1/messages";

const usage = { input_tokens: 15200, output_tokens: 7 };
const item = {
  type: "message",
  id: "msg",
  role: "assistant",
  status: "completed",
  content: [{ type: "output_text", text: ANSWER, annotations: [] }],
};

const WIRES = {
  responses: [
    { type: "response.created", response: { id: "reply", output: [] } },
    { type: "response.output_text.delta", item_id: "msg", output_index: 0, content_index: 0, delta: ANSWER },
    { type: "response.output_item.done", output_index: 0, item },
    { type: "response.completed", response: { id: "reply", status: "completed", output: [item], usage } },
  ],
  messages: [
    { type: "message_start", message: { id: "reply", role: "assistant", content: [], usage } },
    { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
    { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: ANSWER } },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: "end_turn" }, usage },
    { type: "message_stop" },
  ],
  chat: [{ id: "reply", choices: [{ index: 0, delta: { content: ANSWER }, finish_reason: "stop" }] }],
};

export const refusal = (status: number, message: string): [number, unknown] => [
  status,
  { error: { message } },
];

/** Why the service would answer 400 to these parameters. */
function objection({ address, body }: Seen): string | undefined {
  const { model = "", temperature, thinking, max_output_tokens } = body as Record<string, never>;
  const isNewClaude = /^claude-\w+-(4[.-][89]|[5-9])/.test(model);
  if (address === CHATGPT && (temperature !== undefined || max_output_tokens)) return "Unsupported parameter";
  if (/^gpt-6/.test(model) && temperature !== undefined) return "Unsupported parameter: temperature";
  if (isNewClaude && (thinking?.["budget_tokens"] || (temperature ?? 1) !== 1)) return "Unsupported thinking";
  return undefined;
}

export function answering(wire: keyof typeof WIRES, isKnown: (request: Seen) => boolean = () => true): Route {
  return (seen, response) => {
    if (!isKnown(seen)) return refusal(401, "Invalid credentials");
    const refused = objection(seen);
    if (refused) return refusal(400, refused);
    const event = (data: object): string =>
      `${"type" in data ? `event: ${data.type}\n` : ""}data: ${JSON.stringify(data)}\n\n`;
    response.writeHead(200, { "content-type": "text/event-stream" }).end(WIRES[wire].map(event).join(""));
    return undefined;
  };
}

export function serveAnswers({ routes }: Services): void {
  const bearing = (token: string) => (seen: Seen) => seen.headers.authorization === `Bearer ${token}`;
  routes[ANTHROPIC] = answering("messages", ({ headers }) => headers["x-api-key"] === KEY);
  routes[CHATGPT] = answering("responses", bearing(jwt()));
  routes[`${COPILOT}/responses`] = answering("responses", bearing("markergateway"));
  routes[`${COPILOT}/v1/messages`] = answering("messages", bearing("markergateway"));
}

/** The variables with which the real Fermi's HTTPS requests end at the stand-ins, through a proxy of our own. */
export async function interception(home: Home, services: Services): Promise<Record<string, string>> {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(home.root, name)) as [string, string];
  const hosts = ["chatgpt.com", "auth.openai.com", "api.github.com", COPILOT, "api.anthropic.com"];
  const names = `subjectAltName=${hosts.map((host) => `DNS:${host}`).join(",")}`;
  const options = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=stand-in".split(" ");
  execFileSync("openssl", [...options, "-addext", names, "-keyout", key, "-out", cert], { stdio: "ignore" });

  const passOn =
    (pathOf: (host: string, url: string) => string): RequestListener =>
    (asked, reply) => {
      const { method, headers, url = "" } = asked;
      const onward = request(services.url + pathOf(headers.host ?? "", url), { method, headers }, (answer) =>
        answer
          .on("error", () => reply.destroy())
          .pipe(reply.writeHead(answer.statusCode ?? 500, answer.headers)),
      );
      asked.pipe(onward.on("error", () => reply.destroy()));
    };
  const identity = { key: readFileSync(key), cert: readFileSync(cert) };
  const secure = createSecureServer(
    identity,
    passOn((host, url) => `/${host}${url}`),
  );
  // The app follows the same proxy, with plain requests that already name the stand-ins.
  const proxy = createServer(passOn((_, url) => url.replace(/^http:\/\/[^/]+/, "")));
  proxy.on("connect", (_, socket) => {
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    secure.emit("connection", socket);
  });
  return { HTTPS_PROXY: `http://127.0.0.1:${await listen(proxy.unref())}`, NODE_EXTRA_CA_CERTS: cert };
}
