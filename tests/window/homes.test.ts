import assert from "node:assert/strict";
import { EVERYTHING, ready, SHARED } from "../support/home.ts";
import { scenario } from "../support/scenario.ts";
import { KEYS, setting } from "../support/window.ts";

const RULES = "~/.fermi/permissions.json";
const rule = (id, action, tool, pattern?) => ({ id, type: "tool_pattern", action, tool, pattern });

scenario(
  "each setting has one home, and only a changed one is marked",
  { files: ready({ theme_mode: "dark" }) },
  async ({ window }) => {
    await window.go("general");
    await window.sees(/Changed\s+Reset/, setting("theme_mode"));
    assert.doesNotMatch(await window.text("main"), /Thinking|Ask first|theme_mode|default|Accent colour/);
    assert.doesNotMatch(await window.text(setting("diff_display")), /Changed/);
    await window.click("Search");
    await window.keys(`yolo${KEYS.enter}`);
    await window.sees("Ask first", "[data-page=permissions] .lit");
  },
);

scenario(
  "a row says that a higher layer wins, even one that repeats today's value",
  {
    files: {
      ...ready({ theme_mode: "dark" }),
      [SHARED]: { theme_mode: "dark", thinking_level: "low", permission_mode: "read_only" },
    },
    project: true,
  },
  async ({ window }) => {
    await window.go("models");
    await window.sees("sets this to “Low”", setting("thinking_level"));
    await window.go("permissions");
    await window.sees("sets this to “Ask first”", setting("permission_mode"));
    await window.go("general");
    await window.sees("sets this to “Dark”", setting("theme_mode"));
    await window.click("Change it in “Shared”");
    await window.sees("Changed", setting("theme_mode"));
    assert.doesNotMatch(await window.text("main"), /sets this to/);
  },
);

scenario(
  "a set of rules is switched on, holds in a project, and is removed",
  {
    files: { ...ready(), [RULES]: { version: 1, rules: [rule("g_1", "allow", "bash", "make")] } },
    project: true,
  },
  async ({ window, home }) => {
    const set = "[data-set=no_sudo]";
    await window.go("permissions");
    await window.click("All projects", "header");
    await window.click("Never use sudo", set);
    await window.saved("Never use sudo");
    assert.equal(home.json(RULES).rules.length, 7);
    assert.doesNotMatch(await window.text("main"), /Never allow “sudo”/);
    await window.click("This project, only me");
    await window.sees("On in “All projects”", set);
    assert.ok(
      await window.run("return document.querySelector(args[0])", `${set} [aria-checked=true]:disabled`),
    );
    await window.click("Change it in “All projects”", set);
    await window.click("Never use sudo", set);
    await window.confirm("sudo");
    await window.saved("Switched off");
    assert.deepEqual(home.json(RULES).rules, [rule("g_1", "allow", "bash", "make")]);
  },
);

scenario(
  "a rule's tool is picked by keyboard, and a stored name stays",
  {
    files: {
      ...ready(),
      [RULES]: { version: 1, rules: [rule("g_1", "deny", "mcp__db__drop"), rule("g_2", "deny", "teleport")] },
    },
  },
  async ({ window, home }) => {
    await window.go("permissions");
    await window.menu("teleport", "Edit");
    await window.click("teleport");
    await window.sees("drop (db)", "[role=listbox]");
    await window.keys(`web pages${KEYS.enter}`);
    await window.click("Save");
    await window.saved("Read web pages");
    assert.equal(home.json(RULES).rules[1].tool, "web_fetch");
  },
);

scenario(
  "a small window keeps “Maximum” whole",
  {
    files: ready({ thinking_level: "max" }),
    project: true,
    size: [800, 560],
  },
  async ({ window }) => {
    const linesOfMaximum = `const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
      const counts = [];
      while (texts.nextNode()) {
        const start = texts.currentNode.data.indexOf("Maximum");
        if (start < 0) continue;
        const range = new Range();
        range.setStart(texts.currentNode, start);
        range.setEnd(texts.currentNode, start + "Maximum".length);
        counts.push(new Set([...range.getClientRects()].map(({ top }) => top)).size);
      }
      return Math.max(0, ...counts)`;
    await window.go("models");
    await window.sees("Maximum");
    assert.equal(await window.run(linesOfMaximum), 1);
    await window.go("compare");
    await window.click("Table");
    await window.sees("Maximum", "table");
    assert.equal(await window.run(linesOfMaximum), 1);
  },
);

scenario(
  "a server's tools can be picked once it has been tested",
  {
    files: ready({
      mcp_servers: { demo: { command: EVERYTHING } },
    }),
  },
  async ({ window, home }) => {
    async function openPicker() {
      await window.go("permissions");
      for (const label of ["New rule", "A whole tool", "Choose a tool"]) await window.click(label);
    }
    await openPicker();
    await window.sees("Servers not tested yet");
    await window.keys(KEYS.escape);
    await window.click("Cancel");
    await window.go("mcp");
    await window.click("Test");
    await window.sees("It works", undefined, 40_000);
    await window.restart();
    await openPicker();
    await window.click("echo (demo)");
    await window.click("Never allow");
    await window.click("Save");
    await window.saved("echo (demo)");
    assert.equal(home.json(RULES).rules[0].tool, "mcp__demo__echo");
  },
);
