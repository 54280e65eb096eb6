// Opening Fermi, in a real xterm.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync } from "node:fs";
import { sleep, until } from "../support/desktop.ts";
import { standInFermi } from "../support/fermi.ts";
import { type Home, ready } from "../support/home.ts";
import { scenario } from "../support/scenario.ts";

const XTERM = { TERMINAL: "xterm" };
const ODD = `-a 'b' "c" $HOME $(touch x) \`id\` %PATH% & ; \\ \n商店`;
const server = (command: string): object => ({ mcp_servers: { tracker: { command } } });

const starts = (home: Home): object[] =>
  home.exists("~/fermi-started")
    ? home
        .read("~/fermi-started")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line))
    : [];

scenario(
  "Fermi opens in a folder with any name, with the flags of one launch",
  { files: ready(), env: XTERM, before: (home) => standInFermi(home) },
  async ({ window, home }) => {
    const folder = `${home.home}/${ODD}`;
    mkdirSync(folder);
    await window.launchAgain(folder);
    await window.sees("商店");
    await window.go("about");
    await window.click("Open Fermi here");
    await window.saved("Opened in a new window");
    assert.deepEqual(await until(() => starts(home)[0]), { folder, args: [], isTerminal: true });

    // With no window manager, the terminal would keep the keyboard.
    window.xdotool("search", "--class", "xterm", "windowunmap", "--sync", "%@");
    await window.go("compare");
    await window.click("Table");
    await window.click("Try for one launch");
    await window.type("Context budget (%)", "25");
    await window.click("The command for a terminal");
    await window.sees(`${home.home}/.fermi/bin/fermi -c context_budget_percent=25`);
    await window.click("Open Fermi with these");
    const args = ["-c", "context_budget_percent=25"];
    assert.deepEqual(await until(() => starts(home)[1]), { folder, args, isTerminal: true });
    const left = readdirSync(home.path("~/.local/share/fermi-settings"));
    assert.ok(!left.some((name) => name.endsWith(".command")));
  },
);

const SESSION = "0197a3c0-0000-7000-8000-000000000001";
const LASTING = `case "$1" in
  --version) echo 0.3.15;;
  *) printf '%s|' "$@" "$FROM_PROFILE" "$WEBKIT_DISABLE_DMABUF_RENDERER$JSC_useJIT" "$DESKTOP_STARTUP_ID" > ~/started
     while [ -f ~/started ] && [ ! -f ~/ping ]; do sleep 0.1; done; touch ~/pong;;
esac`;

scenario(
  "a conversation resumes in the shell's environment, past a broken terminal, and outlives the app",
  {
    files: {
      ...ready(),
      "~/.profile": "export FROM_PROFILE=yes\n",
      [`private/${SESSION}/meta.json`]: { summary: "Fix the cart", turn_count: 3 },
    },
    project: true,
    env: { TERMINAL: "broken", DESKTOP_STARTUP_ID: "ours" },
    before: (home) => {
      home.program("fermi", LASTING, home.path("~/.fermi/bin"));
      home.program("broken", "exit 1");
      home.program("xdg-terminal-exec", 'exec xterm -e "$@"');
    },
  },
  async ({ window, home }) => {
    await window.click("Resume");
    assert.equal(await until(() => home.read("~/started")), `--resume|${SESSION}|yes|||`);
    await window.restart();
    home.write({ "~/ping": "" });
    await until(() => home.exists("~/pong"));
  },
);

scenario(
  "a picked folder that would run something opens only after a yes to exactly that",
  {
    // The file dialog would complete the typed path with a folder's only child.
    files: { ...ready(), "project/.fermi/settings.json": server("first-command"), "project/src/main.js": "" },
    env: XTERM,
    before: (home) => standInFermi(home),
  },
  async ({ window, home }) => {
    await window.go("about");
    await window.click("Open Fermi in a folder");
    await window.pickInDialog(home.project);
    await window.sees(/Open Fermi in this folder\?[^]*first-command/);
    home.write({ "project/bunfig.toml": 'preload = "./later.js"\n' });
    await window.click("Trust it and open");
    await window.sees("later.js");
    await sleep(500);
    assert.deepEqual(starts(home), []);
    await window.click("Trust it and open");
    assert.deepEqual(await until(() => starts(home)[0]), {
      folder: home.project,
      args: [],
      isTerminal: true,
    });
  },
);

scenario(
  "with no terminal the command is offered, and VS Code only where it has the extension",
  {
    files: { ...ready(), "project/.fermi/settings.json": server("tracker") },
    project: true,
    before: (home) => {
      standInFermi(home);
      home.program("code", `printf '%s' "$*" > ${home.root}/code`);
      home.write({ "~/.profile": `PATH=${home.bin}\n` });
    },
  },
  async ({ window, home }) => {
    await window.go("about");
    await window.click("Open Fermi here");
    await window.click("Trust it and open");
    await window.sees("No terminal app was found");
    await window.sees(`cd ${home.project} && ${home.home}/.fermi/bin/fermi`);
    await window.click("Close");

    assert.equal(await window.call("has_vs_code"), false);
    const [extensions, name] = ["~/.vscode/extensions", "fermi.fermi-code-0.1.0"];
    home.write({ [`${extensions}/${name}/package.json`]: {}, [`${extensions}/.obsolete`]: { [name]: true } });
    assert.equal(await window.call("has_vs_code"), false);
    home.write({ [`${extensions}/.obsolete`]: {} });
    const forged = await window.call("open_fermi", {
      opening: { what: "vs_code" },
      folder: null,
      agreed: "yes",
    });
    assert.deepEqual([forged.result, home.exists(`${home.root}/code`)], ["asks", false]);
    await window.go("history");
    await window.go("about");
    await window.click("Open in VS Code");
    await window.click("Trust it and open");
    assert.equal(await until(() => home.read(`${home.root}/code`)), home.project);
  },
);
