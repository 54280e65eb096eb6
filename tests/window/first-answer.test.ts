// From an empty home to an answer. The same by ChatGPT is among the sign-in tests, which share its port.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { ANSWER, ANTHROPIC, COPILOT, refusal, serveAnswers } from "../support/answers.ts";
import { until } from "../support/desktop.ts";
import { REAL_RELEASE, standInFermi } from "../support/fermi.ts";
import { emptyComputer, installAndTest } from "../support/first-answer.ts";
import { KEY, PROVIDERS, ready, SETTINGS } from "../support/home.ts";
import { onlyNewerModels } from "../support/model-lists.ts";
import { STORED } from "../support/releases.ts";
import { scenario } from "../support/scenario.ts";

scenario(
  "a pasted key leads to an answer in three actions, and a fourth opens Fermi",
  { ...emptyComputer, project: true },
  async (stage) => {
    const { window, home, services } = stage;
    await window.settled();
    assert.deepEqual(
      services.seen.filter(({ address }) => !address.startsWith("localhost")),
      [],
    );
    await window.paste("API key", KEY);
    await window.click("Connect");
    const { address, body } = await installAndTest(stage);
    assert.deepEqual([address, body.model], [ANTHROPIC, "claude-sonnet-4-7"]);

    await window.click("Open Fermi here");
    await until(() => window.xdotool("search", "--class", "xterm"), "the terminal");
    if (REAL_RELEASE) {
      await until(() => home.exists(`${home.store()}/project.json`), "Fermi to start in the project", 30_000);
      assert.equal(spawnSync("pgrep", ["-f", `^${home.home}/.fermi/bin/fermi`]).status, 0);
    } else {
      const started = await until(() => home.exists("~/fermi-started") && home.json("~/fermi-started"));
      assert.deepEqual(started, { folder: home.project, args: [], isTerminal: true });
    }
  },
);

scenario("Copilot leads to an answer in two actions", emptyComputer, async (stage) => {
  await stage.window.click("Sign in with GitHub Copilot");
  const { address, body } = await installAndTest(stage);
  assert.deepEqual([address, body.model], [`${COPILOT}/responses`, "gpt-5.6-sol"]);
});

const installed = {
  files: ready(),
  before(home, services) {
    standInFermi(home);
    serveAnswers(services);
  },
};

scenario(
  "a refused model is named, and the next is one click away",
  installed,
  async ({ window, home, services }) => {
    const answer = services.routes[ANTHROPIC];
    services.routes[ANTHROPIC] = (seen, response) =>
      seen.body.model === "claude-opus-4-6" ? refusal(404, "No such model") : answer(seen, response);
    await window.sees("set up, but not tested");
    assert.deepEqual(services.seen, [], "nothing goes out at start-up");
    await window.click("Send a test message");
    await window.sees(/no answer from Claude Opus 4.6[^]*404 No such model[^]*Choose another model/);
    await window.click("Try Claude");
    await window.sees(ANSWER);
    assert.equal(home.inspect().effective.model, `anthropic:${services.seen.at(-1).body.model}`);

    await window.restart();
    await window.sees(ANSWER);
    home.write({ "~/.fermi/.env": "ANTHROPIC_API_KEY=sk-ant-markerother00000000000000\n" });
    await window.sees("set up, but not tested");
  },
);

scenario(
  "any model can be tested without becoming the one in use",
  installed,
  async ({ window, home, services }) => {
    await window.go("models");
    await window.select("Model to test", "Claude Haiku 4.5");
    await window.click("Send a test message");
    await window.sees(/Fermi answered with Claude Haiku 4.5[^]*Hello/);
    assert.deepEqual(
      [services.seen.map(({ body }) => body.model), home.inspect().verdict, home.inspect().effective.model],
      [["claude-haiku-4-5"], "untested", "anthropic:claude-opus-4-6"],
    );
  },
);

const KEY_CHECK = "api.anthropic.com/v1/models";

scenario(
  "a test and a key check never hide or contradict each other",
  installed,
  async ({ window, home, services }) => {
    const check = () => window.call("check_key", { id: "anthropic", endpoint: null, pasted: "" });
    await window.click("Send a test message");
    await window.sees(ANSWER);
    services.routes[KEY_CHECK] = () => refusal(402, "No credit");
    await check();
    assert.match(home.cli(["inspect"]).stdout, /answered[^]*no credit/);

    await window.click("Test again");
    await until(async () => (await window.call("providers")).checks.anthropic.verdict === "works");
    services.routes[ANTHROPIC] = () => refusal(401, "Revoked");
    await window.click("Test again");
    await window.sees("401 Revoked");
    assert.deepEqual((await window.call("providers")).checks, {});

    services.routes[KEY_CHECK] = () => refusal(401, "Revoked");
    await check();
    services.routes[ANTHROPIC] = () => refusal(529, "Overloaded");
    await window.click("Test again");
    await window.sees(/rejected your key[^]*529 Overloaded/);

    await window.go("models");
    await window.sees("529 Overloaded");
    home.write({ "~/.fermi/.env": "ANTHROPIC_API_KEY=sk-ant-markerother00000000000000\n" });
    await until(async () => !(await window.text()).includes("529 Overloaded"), "the result to go stale");
  },
);

scenario(
  "a first run on a bad network leads to the proxy setting",
  emptyComputer,
  async ({ window, services }) => {
    services.routes[KEY_CHECK] = services.routes[STORED] = (_, response) => void response.destroy();
    await window.paste("API key", KEY);
    await window.click("Connect");
    await window.sees(/not installed[^]*could not be checked/);
    assert.doesNotMatch(await window.text(), /still save it|needs a restart/);
    await window.go("about");
    await window.click("Install Fermi");
    await window.sees(/Proxy settings[^]*Install from a file/);
  },
);

scenario(
  "Fermi is not opened on a settings file that its set-up would replace",
  { ...installed, files: { [SETTINGS]: '{ "providers": ' }, project: true, env: { TERMINAL: "xterm" } },
  async ({ window, home }) => {
    await window.go("about");
    await window.click("Open Fermi here");
    await window.sees("Repair it before you run Fermi", ".toast");
    assert.ok(!home.exists("~/fermi-started"));
    assert.match(home.cli(["try"]).stderr, /cannot read your settings file/);
  },
);

scenario(
  "the model in use is tested as it is set up, even one that could not be picked",
  installed,
  async ({ window, home, services }) => {
    const id = "claude-sonnet-5";
    services.models = onlyNewerModels();
    home.write({
      [SETTINGS]: { providers: PROVIDERS },
      "~/.fermi/state/model-selection.json": {
        config_name: `anthropic:${id}`,
        provider: "anthropic",
        selection_key: id,
        model_id: id,
      },
    });
    await window.sees(id);
    await window.call("refresh_models");
    await window.click("Send a test message");
    await window.sees(ANSWER);
    assert.equal(services.seen.at(-1).body.model, id);
  },
);
