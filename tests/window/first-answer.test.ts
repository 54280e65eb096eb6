// From an empty home to an answer. The same by ChatGPT is among the sign-in tests, which share its port.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { ANSWER, ANTHROPIC, COPILOT, refusal, serveAnswers } from "../support/answers.ts";
import { until } from "../support/desktop.ts";
import { REAL_RELEASE, standInFermi } from "../support/fermi.ts";
import { emptyComputer, installAndTest } from "../support/first-answer.ts";
import { KEY, ready } from "../support/home.ts";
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
