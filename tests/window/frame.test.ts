// The frame: the layer control, the toast, the confirmation, search, and the keyboard.
import assert from "node:assert/strict";
import { standInFermi } from "../support/fermi.ts";
import { ready, SETTINGS } from "../support/home.ts";
import { scenario } from "../support/scenario.ts";
import { KEYS } from "../support/window.ts";

const CHOSEN = "header [aria-pressed=true]";

scenario(
  "one control chooses the layer on every page, and says where Fermi has no such layer",
  { files: ready(), project: true },
  async ({ window, home }) => {
    await window.go("memory");
    await window.sees("changes here apply to all projects");
    await window.sees("All projects", CHOSEN);
    assert.equal(await window.run("return driven.find('This project, only me', 'button')"), null);
    await window.go("skills");
    await window.sees("This project, only me", CHOSEN);

    await window.click("This project, shared");
    await window.go("memory");
    await window.type("Notes for everyone on shop-api", "Be brief.");
    await window.click("Save");
    await window.confirm("Everyone who gets the project");
    await window.saved("AGENTS.md");
    assert.deepEqual(
      [home.read("project/AGENTS.md").trim(), home.exists("~/.fermi/AGENTS.md")],
      ["Be brief.", false],
    );
  },
);

scenario(
  "a confirmation leads with the effect and folds the files, and the toast is one line with a key for Undo",
  { files: ready(), project: true, size: [800, 560] },
  async ({ window, home }) => {
    await window.go("general");
    await window.click("This project, shared");
    await window.click("Dark");
    await window.sees(/Theme goes from .* to Dark[^]*Everyone who gets the project/);
    assert.doesNotMatch(await window.text(), /theme_mode/);
    await window.confirm('"theme_mode": "dark"');
    await window.saved("Theme is now Dark in shop-api");
    assert.ok((await window.run("return document.querySelector('.toast').offsetHeight")) < 48);
    await window.press(KEYS.control, "z");
    await window.saved("Undid");
    assert.ok(!home.exists("project/.fermi"));
  },
);

scenario(
  "Undo and Redo take turns, and keep naming the change",
  { files: ready() },
  async ({ window, home }) => {
    await window.go("general");
    await window.click("Dark");
    await window.undo();
    await window.sees("Redo the change", ".toast");
    await window.press(KEYS.control, "z");
    await window.settled();
    assert.equal(home.json(SETTINGS).theme_mode, undefined, "a second Ctrl+Z does not redo");
    await window.press(KEYS.control, KEYS.shift, "z");
    await window.saved("Redid “Theme: Dark”");
    assert.equal(home.json(SETTINGS).theme_mode, "dark");
    await window.go("history");
    await window.sees(/Redid “Theme: Dark”[^“]*Undo this change/, "main");
    await window.undo();
    await window.sees(/Undid “Theme: Dark”[^“]*Redo the change/, "main");
    assert.equal(home.json(SETTINGS).theme_mode, undefined);
  },
);

scenario("technical details are off at first, and stay as chosen", { files: ready() }, async ({ window }) => {
  await window.go("general");
  assert.doesNotMatch(await window.text(), /settings\.json/);
  await window.click("Technical details");
  await window.sees("~/.fermi/settings.json");
  await window.restart();
  await window.go("general");
  await window.sees("~/.fermi/settings.json");
});

scenario(
  "search knows both languages, and a setting changes by keyboard alone",
  { files: ready() },
  async ({ window, home }) => {
    await window.sees("Overview");
    await window.go("about");
    await window.press(KEYS.control, "k");
    await window.paste("Search settings and pages", "主题");
    await window.sees(/^Theme/, "[role=option][aria-selected=true]");
    await window.keys(KEYS.enter);
    await window.sees("Theme", ".lit");
    await window.keys(`${KEYS.tab}${KEYS.enter}`);
    await window.saved("Theme is now");
    assert.ok(home.json(SETTINGS).theme_mode);
  },
);

scenario(
  "the toast says when Fermi needs a restart, which a rule does not",
  { files: ready(), before: (home) => standInFermi(home) },
  async ({ window }) => {
    await window.go("general");
    await window.click("Dark");
    await window.saved("A running Fermi needs a restart");
    await window.go("permissions");
    await window.click("Never use sudo");
    await window.saved("Never use sudo");
    assert.doesNotMatch(await window.text(".toast"), /restart/);
  },
);

const edges = (window, selector) =>
  window.run("return document.querySelector(args[0]).getBoundingClientRect().toJSON()", selector);

scenario("a dialog's top stays in place when an answer arrives", { files: ready() }, async ({ window }) => {
  await window.go("mcp");
  await window.click("Add server");
  await window.click("Paste");
  await window.sees("Paste from");
  await window.settled();
  const before = await edges(window, "dialog");
  await window.paste("Paste from", "half");
  await window.sees("No MCP server was found");
  await window.settled();
  const after = await edges(window, "dialog");
  assert.ok(after.height > before.height);
  assert.equal(after.top, before.top);
});

scenario(
  "in a small window, a picker leaves its field in sight and a dialog that grows stays whole",
  { files: ready(), size: [800, 560] },
  async ({ window }) => {
    await window.go("permissions");
    await window.click("New rule");
    await window.click("A whole tool");
    await window.click("Choose a tool");
    await window.sees("Fermi’s tools");
    await window.settled();
    const [field, picker] = [
      await edges(window, "[aria-haspopup].single"),
      await edges(window, "dialog dialog"),
    ];
    assert.ok(picker.top >= field.bottom || picker.bottom <= field.top);
    assert.ok(picker.top >= 0 && picker.bottom <= 560);
    await window.press(KEYS.escape);
    await window.click("Cancel");

    await window.go("providers");
    await window.click("Change…");
    await window.click("Custom");
    await window.sees("Password");
    await window.settled();
    const { top, bottom } = await edges(window, "dialog");
    assert.ok(top >= 0 && bottom <= 560);
  },
);

/** No driver can drag a file in, so the core's notice is sent in its place, under each number that may be next. */
const DROP = `
  const message = { notice: "dropped", file: { id: "none", path: "/dropped.zip" }, is_folder: false };
  for (const receive of __TAURI_INTERNALS__.callbacks.values())
    for (let index = 0; index < 100; index++) receive({ index, message })`;

scenario(
  "a page takes dropped files straight after another that does",
  { files: ready() },
  async ({ window }) => {
    await window.go("skills");
    await window.go("moving");
    await window.run(DROP);
    await window.sees("Bring in from dropped.zip");
  },
);
