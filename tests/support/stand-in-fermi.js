// Stands in for the `fermi` binary. With `--server` it asks the stand-in services, at the addresses that Fermi uses.
const { appendFileSync, readFileSync } = process.getBuiltinModule("node:fs");
const { createInterface } = process.getBuiltinModule("node:readline");

const { argv, env } = process;
const read = (name) => JSON.parse(readFileSync(`${env.HOME}/.fermi/${name}`, "utf8"));
const send = (message) => console.log(JSON.stringify(message));

function request({ provider, model_id }) {
  const entry = read("settings.json").providers[provider];
  const key = env[entry.api_key_env ?? entry.api_key?.slice(2, -1)];
  const bearer = (token) => ({ authorization: `Bearer ${token}` });
  const detour = (address) => `${env.FERMI_SETTINGS_DETOUR}/${address}`;
  if (provider === "openai-codex") {
    const { access_token } = read("state/oauth.json").openai_codex;
    return [detour("chatgpt.com/backend-api/codex/responses"), bearer(access_token)];
  }
  if (provider === "copilot") {
    const path = model_id.startsWith("claude") ? "v1/messages" : "responses";
    return [detour(`api.individual.githubcopilot.com/${path}`), bearer("markergateway")];
  }
  if (provider === "anthropic") return [detour("api.anthropic.com/v1/messages"), { "x-api-key": key }];
  if (provider === "openai") return [detour("api.openai.com/v1/responses"), bearer(key)];
  return [`${entry.base_url}/chat/completions`, bearer(key ?? "local")];
}

/** The text of the reply. Rejects with what Fermi would say. */
async function ask(selection) {
  const [url, headers] = request(selection);
  const body = JSON.stringify({ model: selection.model_id, stream: true });
  const reply = await fetch(url, { method: "POST", headers, body }).catch(() => undefined);
  if (!reply) throw new Error("Connection error.");
  // Anthropic's client quotes the whole body.
  if (!reply.ok && selection.provider === "anthropic")
    throw new Error(`${reply.status} ${await reply.text()}`);
  if (!reply.ok) throw new Error(`${reply.status} ${(await reply.json()).error?.message}`);
  return /"(?:delta|text|content)":"([^"]+)"/.exec(await reply.text())?.[1];
}

async function serve() {
  const selection = read("state/model-selection.json");
  const entries = [];
  send({
    method: "ready",
    params: { modelConfigName: selection.config_name, modelProvider: selection.provider },
  });
  for await (const line of createInterface({ input: process.stdin })) {
    const { id, method } = JSON.parse(line);
    send({ id, result: method === "session.getProjectedLog" ? { entries } : { ok: true } });
    if (method !== "session.submitTurn") continue;
    ask(selection).then(
      (text) => {
        entries.push({ kind: "assistant", text });
        send({ method: "turn.ended", params: { status: "completed" } });
      },
      ({ message }) => send({ method: "turn.ended", params: { status: "error", error: message } }),
    );
  }
  process.exit(0);
}

if (argv.includes("--version")) console.log("0.3.15");
else if (argv.includes("--server")) void serve();
else {
  // The terminal interface. It notes how it was started, and stays until its terminal closes.
  const started = { folder: process.cwd(), args: argv.slice(2), isTerminal: process.stdin.isTTY === true };
  appendFileSync(`${env.HOME}/fermi-started`, `${JSON.stringify(started)}\n`);
  process.stdin.resume();
}
