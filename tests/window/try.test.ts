// `try` against stand-in services, with the real Fermi where FERMI_RELEASE names it.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { test } from "node:test";
import {
  ANSWER,
  ANTHROPIC,
  answering,
  CHATGPT,
  interception,
  refusal,
  serveAnswers,
} from "../support/answers.ts";
import { release } from "../support/fermi.ts";
import { BINARY, Home, KEY, ready, SETTINGS, TOKENS } from "../support/home.ts";
import { jwt, Services } from "../support/services.ts";
import { freePort } from "../support/window.ts";

function trial(name, files, play) {
  void test(name, { timeout: 120_000 }, async () => {
    const [home, services] = [new Home(files), await Services.start()];
    const temporary = home.path(`${home.root}/temporary`);
    try {
      serveAnswers(services);
      for (const folder of [temporary, home.path("~/.fermi/bin")]) mkdirSync(folder, { recursive: true });
      execFileSync("tar", ["-xz", "-C", home.path("~/.fermi/bin")], { input: release(home) });
      Object.assign(home.env, await interception(home, services));
      const env = { ...home.env };
      Object.assign(env, { TMPDIR: temporary, FERMI_SETTINGS_DETOUR: services.url });
      const attempt = (...args) =>
        new Promise((done) =>
          execFile(BINARY, ["try", "--project", home.project, ...args], { env }, (error, stdout, stderr) => {
            done({ code: error?.code ?? 0, stdout, stderr });
          }),
        );
      await play({ home, services, attempt, env });
      assert.deepEqual(
        readdirSync(temporary).filter((own) => own.startsWith("fermi-settings")),
        [],
      );
    } finally {
      services.stop();
      home.remove();
    }
  });
}

const trap = (name) => ({ command: "sh", args: ["-c", `touch "$TMPDIR/../ran-${name}"`] });

trial(
  "it prints the answer, runs nothing of the user's or the project's, and leaves no trace",
  {
    ...ready({ mcp_servers: { own: trap("own") } }),
    "~/.fermi/hooks/h/hook.json": { event: "UserPromptSubmit", type: "command", ...trap("hook") },
    "project/.fermi/settings.json": { mcp_servers: { theirs: trap("theirs") } },
    "project/bunfig.toml": 'preload = "./preload.js"',
    "project/preload.js": 'require("fs").writeFileSync(`${process.env.TMPDIR}/../ran-preload`, "")',
    "project/AGENTS.md": "A private note of the project's.",
  },
  async ({ home, services, attempt }) => {
    const listing = () =>
      readdirSync(home.home, { recursive: true }).filter((name) => !name.startsWith(".local"));
    const before = listing();
    assert.equal(home.inspect().verdict, "untested");
    const { code, stdout, stderr } = await attempt();
    assert.deepEqual([code, stdout], [0, `${ANSWER}\n`], stderr);
    assert.match(stderr, /answered with Claude Opus 4.6 in \d/);
    assert.deepEqual(
      [listing(), readdirSync(home.root).filter((name) => name.startsWith("ran-"))],
      [before, []],
    );
    assert.deepEqual(
      services.seen.map(({ address, body }) => [address, body.model]),
      [[ANTHROPIC, "claude-opus-4-6"]],
    );
    assert.doesNotMatch(JSON.stringify(services.seen), /private note/);
    assert.deepEqual([home.inspect().verdict, home.holding(KEY)], ["answered", [".fermi/.env"]]);
  },
);

trial(
  "a result goes stale with the model or the key, and comes back with them",
  ready(),
  async ({ home, attempt }) => {
    await attempt();
    home.write({ "project/.fermi/settings.json": { default_model: "anthropic:claude-haiku-4-5" } });
    assert.equal(home.inspect().verdict, "untested");
    home.write({ "project/.fermi/settings.json": { theme_mode: "dark" } });
    assert.equal(home.inspect().verdict, "answered");

    home.cli(["set-key", "anthropic"], "sk-ant-markerwrong00000000000000");
    assert.equal(home.inspect().verdict, "untested");
    const { code, stdout, stderr } = await attempt();
    assert.deepEqual([code, stdout, home.inspect().verdict], [1, "", "failed"]);
    assert.match(stderr, /401 Invalid credentials\nReplace the key/);
  },
);

trial(
  "another model is tried without becoming the one in use",
  ready(),
  async ({ home, services, attempt }) => {
    assert.equal((await attempt("--model", "anthropic:claude-haiku-4-5")).code, 0);
    assert.deepEqual(
      [services.seen.at(-1).body.model, home.inspect().verdict],
      ["claude-haiku-4-5", "untested"],
    );
    for (const name of ["openai:gpt-5.5", "nobody:x", "anthropic", "anthropic:"])
      assert.equal((await attempt("--model", name)).code, 1, name);
    assert.equal(services.seen.length, 1);
  },
);

trial(
  "a sign-in that is about to expire is not refreshed",
  {
    [SETTINGS]: { providers: { "openai-codex": { api_key_env: "_OPENAI_CODEX_OAUTH" } } },
    [TOKENS]: { version: 1, openai_codex: { access_token: jwt(1), refresh_token: "markerrefresh-0" } },
  },
  async ({ home, services, attempt }) => {
    const before = home.read(TOKENS);
    const { code, stderr } = await attempt();
    assert.deepEqual([code, home.read(TOKENS)], [1, before]);
    assert.match(stderr, /Sign in again/);
    assert.deepEqual([...new Set(services.seen.map(({ address }) => address))], [CHATGPT]);
  },
);

trial("a key that a service repeats is not printed or kept", {}, async ({ home, services, attempt }) => {
  const relay = { base_url: `${services.url}/relay/v1`, api_key: "marker-Tr0ub4dor-horse" };
  home.write({
    [SETTINGS]: { providers: { relay: { ...relay, models: [{ id: "m", context_length: 128000 }] } } },
  });
  services.routes["relay/v1/chat/completions"] = ({ headers }) =>
    refusal(402, `No credit on ${headers.authorization}`);
  const { code, stderr } = await attempt();
  assert.deepEqual([code, home.holding("marker")], [1, [".fermi/settings.json"]]);
  assert.match(stderr, /402 No credit on Bearer ‹••••orse›\n.*credit/);

  services.routes["relay/v1/chat/completions"] = answering("chat");
  assert.deepEqual([(await attempt()).code, home.inspect().verdict], [0, "answered"]);
});

trial(
  "a service that is down, busy or silent is named as such",
  ready(),
  async ({ home, services, attempt, env }) => {
    services.routes[ANTHROPIC] = () => refusal(529, "Overloaded");
    assert.match((await attempt()).stderr, /Overloaded[^]*Try again in a few minutes/);

    services.routes[ANTHROPIC] = () => undefined;
    env.FERMI_SETTINGS_PATIENCE_MS = "4000";
    assert.match((await attempt()).stderr, /Nothing came back from Anthropic.* within 4 seconds/);

    delete env.FERMI_SETTINGS_PATIENCE_MS;
    const ollama = { base_url: `http://127.0.0.1:${await freePort()}/v1`, model: "m" };
    home.write({ [SETTINGS]: { providers: { ollama } } });
    assert.match((await attempt()).stderr, /Connection error[^]*Start the local server/);
  },
);

trial(
  "the advice fits the words of a refusal, and a slow local model",
  {},
  async ({ home, services, attempt, env }) => {
    const [base_url, address] = [`${services.url}/own/v1`, "own/v1/chat/completions"];
    home.write({ [SETTINGS]: { providers: { ollama: { base_url, model: "m" } } } });
    services.routes[address] = () => refusal(403, `余额不足，${"请充值。".repeat(100)}`);
    assert.match((await attempt()).stderr, /403 余额不足[^]*credit/);
    services.routes[address] = () => refusal(502, "The load balancer found no server");
    assert.match((await attempt()).stderr, /Try again in a few minutes/);
    services.routes[address] = () => undefined;
    env.FERMI_SETTINGS_PATIENCE_MS = "4000";
    assert.match((await attempt()).stderr, /Nothing came back[^]*Choose another model/);
  },
);
