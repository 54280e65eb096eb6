// Which project and layer a change goes to, and what goes on while the user is elsewhere.
import assert from "node:assert/strict";
import { join } from "node:path";
import { until } from "../support/desktop.ts";
import { ready, ROOT, SETTINGS } from "../support/home.ts";
import { scenario } from "../support/scenario.ts";

const inProject = { files: { ...ready(), "~/other/a": "" }, project: true };
const CHOSEN = "header [aria-pressed=true]";

scenario("changes are personal until the user says otherwise", inProject, async ({ window, home }) => {
  const before = home.read(SETTINGS);
  await window.click("Model:");
  await window.click("Claude Haiku 4.5");
  await window.saved("Claude Haiku 4.5");
  await window.go("general");
  await window.click("Dark");
  await window.saved("Theme: Dark");
  const { default_model, theme_mode } = home.json("private/.fermi/settings.json");
  assert.deepEqual(
    [default_model, theme_mode, home.read(SETTINGS), home.exists("project/.fermi")],
    ["anthropic:claude-haiku-4-5", "dark", before, false],
  );

  await window.click("Shared", "header");
  await window.go("memory");
  await window.sees("~/.fermi/AGENTS.md");
  await window.click("This project");
  await window.launchAgain(home.path("~/other"));
  await window.sees("~/.fermi/AGENTS.md");
  await window.go("general");
  await window.sees("Only me", CHOSEN);
});

scenario("an open question is withdrawn when the project changes", inProject, async ({ window, home }) => {
  await window.go("general");
  await window.click("Don’t ask (yolo)");
  await window.sees("Make this change?");
  await window.launchAgain(home.path("~/other"));
  await window.sees("other", "header");
  assert.equal(await window.run("return document.querySelector('dialog')"), null);
  assert.deepEqual(await window.call("history"), []);
});

/** Waits for a file, so that the test decides when the work ends. */
const held = (home, then) =>
  `echo Waiting >&2; until [ -e ${home.root}/go ]; do sleep 0.1; done; rm ${home.root}/go; ${then}`;

const installFermi = (home) =>
  home.program("fermi", `case "$1" in --version) echo 0.3.15;; update) ${held(home, "echo Updated")};; esac`);

scenario(
  "an update and a server's test run on while another page shows",
  { ...inProject, before: installFermi },
  async ({ window, home }) => {
    const release = async () => {
      home.write({ [`${home.root}/go`]: "" });
      await until(() => !home.exists(`${home.root}/go`), "the program to go on");
    };
    await window.go("about");
    await window.click("Update");
    await window.go("general");
    await window.go("about");
    await window.sees("Running…");
    await window.go("general");
    await release();
    await window.go("about");
    await window.sees("Updated");

    const server = join(ROOT, "ui/node_modules/.bin/mcp-server-everything");
    home.write(
      ready({ mcp_servers: { slow: { command: home.program("slow", held(home, `exec ${server}`)) } } }),
    );
    await window.go("mcp");
    await window.click("Test all");
    await window.sees("Waiting");
    await window.go("general");
    await window.go("mcp");
    await window.sees("Starting the server");
    await window.go("general");
    await release();
    await window.go("mcp");
    await window.sees("It works", undefined, 40_000);

    await window.launchAgain(home.path("~/other"));
    await window.sees("other", "header");
    await window.sees("slow");
    assert.doesNotMatch(await window.text(), /It works/, "a result is of the project that it ran in");
  },
);
