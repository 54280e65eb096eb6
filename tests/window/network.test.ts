import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createServer, request } from "node:http";
import { ENV, type Home, KEY, ready } from "../support/home.ts";
import { scenario } from "../support/scenario.ts";
import type { Services } from "../support/services.ts";
import { listen } from "../support/window.ts";

const MODELS = "api.anthropic.com/v1/models";
const BLOCKED = { error: { type: "forbidden", message: "Request not allowed" } };

/** A proxy that leads only to the stand-ins, and notes the host that each request was meant for. */
async function startProxy(services: Services, login?: string): Promise<{ port: number; carried: string[] }> {
  const carried: string[] = [];
  const server = createServer(({ url = "", method, headers }, outgoing) => {
    if (login && headers["proxy-authorization"] !== `Basic ${btoa(login)}`)
      return outgoing.writeHead(407).end();
    const { pathname } = new URL(url);
    carried.push(pathname.split("/")[1] ?? "");
    return request(
      services.url + pathname,
      { method, headers: { ...headers, via: "proxy", "content-length": 0 } },
      (reply) => reply.pipe(outgoing.writeHead(reply.statusCode ?? 502)),
    ).end();
  }).unref();
  return { port: await listen(server), carried };
}

function setInGnome(home: Home, schema: string, key: string, value: string): void {
  const env = { ...home.env, GSETTINGS_BACKEND: "keyfile" };
  execFileSync("gsettings", ["set", `org.gnome.system.proxy${schema}`, key, value], { env });
}

scenario(
  "a region block leads to the proxy, which is tested, works at once and can be undone",
  { files: ready() },
  async ({ window, home, services }) => {
    const { port } = await startProxy(services, "me:marker p@ss");
    const usual = services.routes[MODELS];
    services.routes[MODELS] = (seen, response) =>
      seen.headers.via ? usual?.(seen, response) : [403, BLOCKED];
    const before = home.read(ENV);
    await window.go("providers");
    await window.click("Check");
    await window.sees("does not serve the country or region");
    await window.click("Proxy settings");
    await window.click("Custom");
    await window.type("Address", `socks5://127.0.0.1:${port}`);
    await window.click("Save");
    await window.sees("Fermi cannot use a SOCKS proxy");
    await window.type("Address", `127.0.0.1:${port}`);
    await window.click("Test");
    await window.sees("wants a user name and password");
    await window.type("User name", "me");
    await window.type("Password", "marker p@ss");
    services.seen.length = 0;
    await window.click("Test");
    await window.sees(/api\.anthropic\.com\s+Answered in \d+ ms\s+github\.com\s+Answered/);
    assert.ok(!JSON.stringify(services.seen).includes(KEY));
    assert.equal(home.read(ENV), before);
    await window.click("Save");
    await window.saved(`Set the proxy to http://127.0.0.1:${port}`);
    await window.click("Check");
    await window.sees("The key works");
    await window.undo();
    assert.equal(home.read(ENV), before);
    await window.click("Check");
    await window.sees("does not serve the country or region");
  },
);

scenario(
  "the proxy carries sign-in, model lists and downloads, but not exceptions or this computer",
  { files: ready() },
  async ({ window, services }) => {
    const { port, carried } = await startProxy(services);
    services.routes["github.com/login/device/code"] = () => [500, {}];
    const custom = { address: `127.0.0.1:${port}`, user: "", password: "", exceptions: "*.corp.example" };
    const consent = { project: null, question: null, overwrite: false };
    await window.call("set_proxy", { choice: "custom", custom, consent });
    await window.call("sign_in", { service: "copilot", by_code: false });
    for (const base_url of ["https://llm.example", "https://llm.corp.example", services.url]) {
      const endpoint = { label: "", base_url, protocol: "openai-chat", models: [] };
      await window.call("discover_models", { endpoint, pasted: "" });
    }
    await window.call("find_skills", { source: { from: "github", url: "github.com/a/b" } });
    assert.deepEqual([...new Set(carried)], ["github.com", "llm.example", "codeload.github.com"]);
    assert.ok(services.seen.some(({ address }) => address.startsWith("llm.corp.example")));
  },
);

scenario(
  "GNOME's proxy is copied for Fermi, a later change is noticed, and a PAC file is refused",
  { files: ready(), env: { GSETTINGS_BACKEND: "keyfile" } },
  async ({ window, home, services }) => {
    const { port } = await startProxy(services);
    setInGnome(home, "", "mode", "manual");
    setInGnome(home, ".http", "host", "127.0.0.1");
    setInGnome(home, ".http", "port", String(port));
    await window.go("providers");
    await window.sees("Your system has a proxy");
    await window.click("Change…");
    await window.sees(`The system uses http://127.0.0.1:${port}`);
    await window.click("Save");
    await window.saved("Took the system’s proxy setting");
    assert.ok(home.read(ENV).includes(`\nHTTPS_PROXY=http://127.0.0.1:${port}\n`));
    await window.sees("copied from the system");
    assert.doesNotMatch(await window.text(), /has changed since/);

    setInGnome(home, "", "mode", "none");
    await window.go("general");
    await window.go("providers");
    await window.sees("has changed since it was copied");
    await window.click("Change…");
    await window.sees("No proxy was found");
    await window.click("Save");
    await window.sees("No proxy. Requests go straight");
    assert.doesNotMatch(home.read(ENV), /https?_proxy/i);

    setInGnome(home, "", "mode", "auto");
    await window.click("Change…");
    await window.sees("Fermi cannot use a PAC file");
  },
);

scenario(
  "search keys are added, checked, replaced and removed",
  { files: ready() },
  async ({ window, home, services }) => {
    const [first, second] = ["tvly-marker000000000000-a1b2", "tvly-marker111111111111-c3d4"];
    const row = "[data-name=Tavily]";
    services.routes["api.tavily.com/usage"] = ({ headers }) => [
      headers.authorization === `Bearer ${second}` ? 200 : 401,
      {},
    ];
    await window.go("providers");
    await window.sees("With no key, Fermi tries the free searches");
    await window.click("Add key", row);
    await window.paste("API key", first);
    await window.click("Save");
    await window.saved("Set the search key of Tavily");
    await window.sees("Fermi uses Tavily");
    await window.click("Check", row);
    await window.sees("rejected this key", row);
    await window.menu("Tavily", "Replace the key");
    await window.paste("API key", second);
    await window.click("Save");
    await window.sees("c3d4", row);
    await window.click("Check", row);
    await window.sees("The key works", row);
    await window.menu("Tavily", "Remove");
    await window.confirm();
    await window.saved("Removed");
    assert.doesNotMatch(home.read(ENV), /TAVILY/);
  },
);
