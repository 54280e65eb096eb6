import assert from "node:assert/strict";
import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { sleep, until } from "../support/desktop.ts";
import { BINARY, PRIVATE, ready, SETTINGS, SHARED } from "../support/home.ts";
import { tabTo } from "../support/keyboard.ts";
import { scenario } from "../support/scenario.ts";
import { KEYS, setting } from "../support/window.ts";

const cell = (key, layer) => `${setting(key)} [data-layer=${layer}]`;

scenario(
  "a person opens a project, overrides a setting, sees it in Compare and on disk, edits the file, and undoes",
  { files: ready({ theme_mode: "dark" }), before: (home) => home.known(home.project) },
  async ({ window, home, services }) => {
    await window.sees("it will start with Claude Opus 4.6 from Anthropic");
    await window.click("Project: No project");
    await window.sees("shop-api", "[role=listbox]");
    await window.keys(`shop${KEYS.enter}`);
    await window.sees("shop-api", "header");
    await window.go("general");
    await window.sees("Dark", `${setting("theme_mode")} [aria-pressed=true]`);
    await window.click("This project, shared");
    assert.ok(!home.exists("project/.fermi"), "looking creates nothing");
    assert.deepEqual(services.seen, [], "nothing is asked of any service at start-up");

    await window.click("Light", setting("theme_mode"));
    await window.confirm("Everyone who gets the project");
    await window.saved("Theme: Light");
    assert.equal(home.read(SHARED), '{\n  "theme_mode": "light"\n}\n');
    await window.click("Details", ".toast");
    await window.click("Show the changes to 1 file");
    await window.sees('"theme_mode": "light"');
    await window.click("Close");
    await window.go("compare");
    await window.click("Table");
    await window.sees("Dark", `${cell("theme_mode", "global")}[data-state=overridden]`);

    home.write({
      [`${SHARED}.tmp`]: '{\n  // by hand\n  "context_budget_percent": 42,\n  "theme_mode": "light"\n}\n',
    });
    renameSync(home.path(`${SHARED}.tmp`), home.path(SHARED));
    await window.sees("42%", cell("context_budget_percent", "project"));
    await window.go("history");
    await window.sees("Changed Context budget");
    await window.click("Undo this change");
    await window.saved("Undid “Theme: Light”");
    assert.equal(home.read(SHARED), '{\n  // by hand\n  "context_budget_percent": 42\n}\n');
  },
);

scenario(
  "yolo is asked about and can be reset, and global-only settings stay out of a project",
  { files: ready(), project: true },
  async ({ window, home }) => {
    await window.go("permissions");
    await window.click("Don’t ask (yolo)");
    await window.sees("without asking");
    await window.click("Cancel");
    assert.ok(!home.exists(PRIVATE));
    await window.click("Don’t ask (yolo)");
    await window.confirm('"permission_mode": "yolo"');
    await window.click("Reset Permission mode");
    await window.saved("Reset Permissions");
    assert.deepEqual(home.json(PRIVATE), {});

    await window.click("Search");
    await window.keys(`accent${KEYS.enter}`);
    await window.type("Context budget (%)", `150${KEYS.tab}`);
    await window.sees("from 1 to 100", ".toast");
    await window.type("Accent colour", `#ff8800${KEYS.tab}`);
    await window.saved("#ff8800");
    assert.equal(
      await window.run("return driven.find('Full', 'button', args[0])", setting("diff_display")),
      null,
    );
    await window.click("Change it in “All projects”", setting("diff_display"));
    await window.click("Full", setting("diff_display"));
    await window.saved("File edits: Full");
    assert.deepEqual(
      [home.json(PRIVATE), home.json(SETTINGS).diff_display],
      [{ accent_color: "#ff8800" }, "full"],
    );
  },
);

scenario(
  "outside edits appear, also in new files and behind links, and never disturb typing",
  { files: ready(), project: true },
  async ({ window, home }) => {
    await window.go("general");
    await window.click("This project, shared");
    await window.type("Context budget (%)", "7");
    for (const theme of ["dark", "light"]) {
      rmSync(home.path("project/.fermi"), { recursive: true, force: true });
      home.write({ [SHARED]: { context_budget_percent: 33, theme_mode: theme } });
      await window.sees(new RegExp(theme, "i"), `${setting("theme_mode")} [aria-pressed=true]`);
    }
    await window.keys(`0${KEYS.tab}`);
    await window.sees("It now says 33; yours is 70");
    await window.click("Replace it");
    await window.confirm("Everyone who gets the project");
    await window.saved("70%");

    home.write({ "~/dotfiles/private.json": {} });
    mkdirSync(home.path("private/.fermi"), { recursive: true });
    symlinkSync(home.path("~/dotfiles/private.json"), home.path("private/.fermi/settings.json"));
    await sleep(500);
    home.write({ "~/dotfiles/private.json": { sub_agent_inherit_mcp: false } });
    const off = `${setting("sub_agent_inherit_mcp")} [aria-checked=false]`;
    await until(() => window.run("return document.querySelector(args[0]) !== null", off), "the switch");
  },
);

scenario(
  "Compare edits in place, moves values, explains an ignored one and drops repeats",
  {
    files: {
      ...ready({ theme_mode: "dark", disabled_skills: ["docx"], mcp_servers: { a: { command: "sh" } } }),
      [SHARED]: { theme_mode: "dark", diff_display: "full", context_budget_percent: 60 },
    },
    project: true,
  },
  async ({ window, home }) => {
    await window.go("compare");
    await window.click("Table");
    await window.click("Only differences");
    await window.settled();
    assert.doesNotMatch(await window.text("table"), /Accent colour/);
    await window.sees("only from All projects");
    await window.click("Move it");
    await window.confirm();
    await window.saved(/./);
    await window.click("Drop repeats");
    await window.confirm("others who share");
    await window.saved("Dropped");
    await window.click("Context budget", cell("context_budget_percent", "project"));
    await window.click("Move to Only me");
    await window.saved("Moved");
    await window.click("Only differences");
    await window.click("Theme", cell("theme_mode", "private"));
    await window.click("Light");
    await window.saved("Theme: Light");
    await window.click("docx", cell("disabled_skills.docx", "private"));
    await window.click("docx");
    await window.saved("docx: On");
    await window.click("a,", cell("mcp_servers.a", "private"));
    await window.click("a");
    await window.saved("Switched off a");
    const expected = {
      context_budget_percent: 60,
      theme_mode: "light",
      disabled_skills: [],
      mcp_servers: { a: { disabled: true } },
    };
    assert.deepEqual(
      [home.json(SHARED), home.json(PRIVATE), home.json(SETTINGS).diff_display],
      [{}, expected, "full"],
    );

    await window.click("Try for one launch");
    await window.type("Context budget (%)", "25");
    await window.click("The command for a terminal");
    await window.sees(`cd ${home.project} && fermi -c context_budget_percent=25`);
    await window.sees("25%", `${setting("context_budget_percent")} .uses`);
  },
);

scenario(
  "the text editor checks as you type, keeps unsaved text, and shows the file's real text",
  {
    files: {
      ...ready(),
      [SETTINGS]:
        '{\r\n  "providers": {"c": {"base_url": "http://h/v1", "model": "m", "api_key": "hunter2-hunter2"}}\r\n}\r\n',
    },
  },
  async ({ window, home }) => {
    const before = home.read(SETTINGS);
    await window.go("compare");
    await window.click("Technical details");
    await window.click("Text");
    await window.click("Edit All projects");
    await window.sees("hunter2-hunter2", ".cm-content");
    await window.keys(`${KEYS.down}${KEYS.end},`);
    await window.sees(/Line 2, column \d+: Fermi ignores this whole file. It has a comma too many/);
    await window.click("Save");
    await window.sees("Fermi could not read this");
    await window.press(KEYS.escape);
    await window.click("Keep editing");
    await window.sees("a comma too many");
    await window.run("document.querySelector('dialog .cm-content').focus()");
    await window.keys(`${KEYS.end} "theme_mode": "dark"`);
    await window.click("Save");
    await window.saved("Edited settings.json");
    assert.equal(home.read(SETTINGS), before.replace("}}", '}}, "theme_mode": "dark"'));
  },
);

scenario(
  "the main job works from the keyboard alone",
  { files: ready(), project: true },
  async ({ window, home }) => {
    await window.press(KEYS.control, "k");
    await window.keys(`yolo${KEYS.enter}`);
    await window.sees("How much Fermi may do");
    await window.keys(`${KEYS.tab}${KEYS.enter}`);
    await window.sees("Make this change?");
    await tabTo(window, "Apply");
    await window.keys(KEYS.enter);
    await window.saved("yolo");
    await window.press(KEYS.control, "k");
    await window.keys(`default_model${KEYS.enter}`);
    await window.sees("The model that Fermi starts with", "main");
    await window.keys(KEYS.enter);
    await window.sees("1M context");
    await window.keys(`haiku${KEYS.enter}`);
    await window.saved("Claude Haiku 4.5");
    await window.press(KEYS.control, "k");
    await window.keys(`context budget${KEYS.enter}`);
    await window.sees("Context budget", "main");
    await window.keys(KEYS.left.repeat(3));
    await window.saved("97%");
    await tabTo(window, "Undo");
    await window.keys(KEYS.enter);
    await window.saved("Undid");
    assert.equal(home.inspect().effective.model, "anthropic:claude-haiku-4-5");
    assert.equal(home.json(PRIVATE).permission_mode, "yolo");
  },
);

scenario(
  "any folder opens from the native dialog, and a second launch goes to the first window",
  { files: { ...ready(), "~/other/a": "" } },
  async ({ window, home }) => {
    await window.click("Project: No project");
    await window.click("Open a folder…");
    await window.pickInDialog(home.path("~/other"));
    await window.sees("other", "header");
    const second = window.desktop.run(BINARY, ["shop-api"], { env: home.env, cwd: home.path("~/code") });
    await window.sees("shop-api", "header");
    await until(() => second.exitCode === 0);
  },
);

scenario(
  "the window and two copies of the CLI write at once and lose nothing",
  { files: ready() },
  async ({ window, home }) => {
    const loop =
      'for i in $(seq 15); do "$0" set mcp_servers.$1$i "{\\"command\\": \\"sh\\"}" || exit 1; done';
    const copies = ["a", "b"].map((prefix) =>
      window.desktop.run("sh", ["-c", loop, BINARY, prefix], { env: home.env }),
    );
    for (let index = 0; index < 15; index++) {
      const change = {
        of: "setting",
        do: "set",
        layer: "global",
        key: `disabled_skills.s${index}`,
        value: true,
      };
      assert.equal((await window.call("apply", { change, consent: { overwrite: false } })).status, "saved");
    }
    await until(() => copies.every((copy) => copy.exitCode === 0), "the copies", 60_000);
    assert.deepEqual(
      [Object.keys(home.json(SETTINGS).mcp_servers).length, home.json(SETTINGS).disabled_skills.length],
      [30, 15],
    );
    assert.deepEqual(
      (await window.call("history")).map((entry) => entry.outside),
      Array(45).fill(false),
    );
  },
);

scenario(
  "our own damaged files never stop the app, and the size is remembered",
  {
    files: {
      ...ready(),
      "~/.local/share/fermi-settings/preferences.json": '{"version": 1, "appearance": 3',
      "~/.local/share/fermi-settings/history/00000000000000000009.jsonl": Buffer.from([0xff, 0, 1]),
      "~/.local/share/fermi-settings/history/zzz.jsonl/inner": "",
      "~/.local/share/fermi-settings/lock": "\0\0junk",
    },
    size: [900, 600],
  },
  async ({ window, home }) => {
    assert.deepEqual(await window.run("return [innerWidth, innerHeight]"), [900, 600]);
    await window.go("general");
    await window.click("Dark");
    await window.saved("Theme: Dark");
    await window.undo();
    await window.go("about");
    await window.click("简体中文");
    await window.sees("本应用");
    assert.equal(home.json("~/.local/share/fermi-settings/preferences.json").appearance.language, "zh-CN");

    window.xdotool("search", "--onlyvisible", "--name", "Fermi Settings", "windowsize", "840", "580");
    await until(async () => (await window.run("return innerWidth")) === 840);
    window.quit();
    await until(() => home.json("~/.config/org.fermi-settings.client/.window-state.json").main.width === 840);
  },
);

scenario(
  "the web view can use none of Tauri's own commands, and no remote content",
  { files: ready() },
  async ({ window, home, services }) => {
    const refusals = await window.run(
      `const attempt = (action) => action.then(() => "allowed", () => "refused");
     const { invoke } = window.__TAURI_INTERNALS__;
     return Promise.all([invoke("plugin:dialog|open", { options: {} }), invoke("plugin:window|close"), fetch(args[0])].map(attempt))`,
      services.url,
    );
    assert.deepEqual([refusals, services.seen], [["refused", "refused", "refused"], []]);
    await until(() => window.run("return driven.failures.splice(0).length"));
    assert.equal(
      (await window.call("open_address", { url: `file://${home.path(SETTINGS)}` })).error.key,
      "error.bad_url",
    );
    assert.equal(
      (await window.call("document", { id: home.path("~/.fermi/.env"), follow_link: false })).error.key,
      "error.unknown_file",
    );
    assert.deepEqual(home.opened(), []);
  },
);

scenario(
  "markup in a file stays text in the first frame",
  { files: ready({ theme_mode: "</script><!--<b>" }) },
  ({ window }) => window.sees("</script><!--<b>"),
);
