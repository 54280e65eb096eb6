// Which project and layer a change goes to, and what goes on while the user is elsewhere.
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { until } from "../support/desktop.ts";
import { EVERYTHING, PRIVATE, ready, SETTINGS, SHARED } from "../support/home.ts";
import { serveRelease, STORED } from "../support/releases.ts";
import { scenario } from "../support/scenario.ts";
import { KEYS } from "../support/window.ts";

const inProject = { files: { ...ready(), "~/other/a": "" }, project: true };
const SHARES = "Everyone who gets the project gets this too";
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

  await window.click("This project, shared");
  await window.go("memory");
  await window.sees("Notes for everyone on shop-api");
  await window.launchAgain(home.path("~/other"));
  await window.sees("Your notes for all projects");
  await window.go("general");
  await window.sees("only me", CHOSEN);
});

scenario("an open question is withdrawn when the project changes", inProject, async ({ window, home }) => {
  await window.go("permissions");
  await window.click("Don’t ask (yolo)");
  await window.sees("Make this change?");
  await window.launchAgain(home.path("~/other"));
  await window.sees("other", "header");
  assert.equal(await window.run("return document.querySelector('dialog')"), null);
  assert.deepEqual(await window.call("history"), []);
});

scenario(
  "the first write to a project's own files asks, once for each project",
  inProject,
  async ({ window, home }) => {
    await window.go("general");
    await window.click("This project, shared");
    await window.click("Dark");
    await window.sees(SHARES);
    assert.ok(!home.exists("project/.fermi"));
    await window.confirm();
    await window.saved("Theme: Dark");
    await window.click("Light");
    await window.saved("Theme: Light");
    assert.deepEqual(home.json(SHARED), { theme_mode: "light" });

    await window.launchAgain(home.path("~/other"));
    await window.sees("other", "header");
    await window.go("general");
    await window.click("This project, shared");
    await window.click("Dark");
    await window.sees(SHARES);
    assert.ok(!home.exists("~/other/.fermi"));
  },
);

scenario(
  "a change that only works in Shared is offered there",
  {
    project: true,
    files: {
      ...ready(),
      [SHARED]: { default_model: "anthropic:claude-sonnet-4-6", context_budget_percent: 60 },
    },
  },
  async ({ window, home }) => {
    await window.click("Model:");
    await window.click("Claude Haiku 4.5");
    await window.confirm(SHARES);
    await window.saved("Claude Haiku 4.5");
    assert.deepEqual(
      [home.json(SHARED).default_model, home.exists(PRIVATE)],
      ["anthropic:claude-haiku-4-5", false],
    );

    await window.go("general");
    await window.type("Context budget (%)", `40${KEYS.tab}`);
    await window.click("Save it for me anyway");
    await window.saved("40%");
    await window.type("Context budget (%)", `50${KEYS.tab}`);
    await window.click("Change it for everyone");
    await window.saved("50%");
    assert.deepEqual(
      [home.json(SHARED).context_budget_percent, home.json(PRIVATE)],
      [50, { context_budget_percent: 40 }],
    );
  },
);

scenario(
  "a project's memory that links out of it is not shown until asked for",
  {
    project: true,
    files: { ...ready(), "~/diary.md": "Dear diary\n" },
    before: (home) => symlinkSync(home.path("~/diary.md"), home.path("project/AGENTS.md")),
  },
  async ({ window, home }) => {
    await window.sees("Fermi sends ~/diary.md to the model");
    await window.go("memory");
    await window.click("As Fermi gets it");
    await window.sees("Project Memory");
    await window.click("Close");
    await window.click("This project, shared");
    await window.sees("so it is not shown unasked");
    assert.doesNotMatch((await window.run("return driven.received")).join(), /Dear diary/);
    await window.click("Show it anyway");
    await window.sees("Dear diary", ".cm-content");
    assert.equal(home.read("~/diary.md"), "Dear diary\n");
  },
);

scenario(
  "a newer version's change is listed, and cannot be restored",
  {
    files: {
      ...ready(),
      "~/.local/share/fermi-settings/history/00000001798885585109.jsonl":
        '{"version":99,"time":1798885585109}\n',
    },
  },
  async ({ window }) => {
    await window.go("history");
    await window.sees("A change made by a newer version");
    assert.equal(await window.run("return driven.find('Undo this change', 'button')"), null);
  },
);

/** Waits for a file, so that the test decides when the work ends. */
const held = (home, then) =>
  `echo Waiting >&2; until [ -e ${home.root}/go ]; do sleep 0.1; done; rm ${home.root}/go; ${then}`;

scenario(
  "an install and a server's test run on while another page shows",
  { ...inProject, before: serveRelease },
  async ({ window, home, services }) => {
    const release = async () => {
      home.write({ [`${home.root}/go`]: "" });
      await until(() => !home.exists(`${home.root}/go`), "the program to go on");
    };
    const download = services.routes[STORED];
    let goOn;
    services.routes[STORED] = (seen, response) => void (goOn = () => download(seen, response));
    await window.go("about");
    await window.click("Install Fermi");
    await window.go("general");
    await window.go("about");
    await window.sees("Stop");
    await window.go("general");
    (await until(() => goOn, "the download"))();
    await until(() => home.exists("~/.fermi/bin/fermi"), "the install", 120_000);
    await window.go("about");
    await window.sees("is installed");

    home.write(
      ready({ mcp_servers: { slow: { command: home.program("slow", held(home, `exec ${EVERYTHING}`)) } } }),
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
