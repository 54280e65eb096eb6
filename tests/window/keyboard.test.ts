// The main jobs of the pages that extend Fermi, with no pointer and no focus set by script.
import assert from "node:assert/strict";
import { ready, SETTINGS } from "../support/home.ts";
import { landsOn, staysInPage, tabTo } from "../support/keyboard.ts";
import { scenario } from "../support/scenario.ts";
import { KEYS, type Window } from "../support/window.ts";

async function use(window: Window, name: string, ...held: string[]): Promise<void> {
  await tabTo(window, name, ...held);
  await window.press(KEYS.enter);
  await window.settled();
}

async function agree(window: Window): Promise<void> {
  await window.sees("Make this change?");
  await use(window, "Apply");
}

scenario(
  "a server, a skill, an agent, a hook and a rule set are added by keyboard alone",
  { files: ready(), before: (home) => home.program("npx", "exit 1") },
  async ({ window, home, services }) => {
    await use(window, "MCP servers");
    await use(window, "Context7");
    await landsOn(window, "Token");
    await window.press(KEYS.escape);
    await landsOn(window, "Context7");
    await window.press(KEYS.enter);
    await use(window, "Add");
    await agree(window);
    await window.saved("context7");
    await staysInPage(window, "adding a server");
    assert.equal(home.json(SETTINGS).mcp_servers.context7.command, "npx");

    const zip = home.zipOfSkills(["alpha", "beta"]);
    services.routes["codeload.github.com/obra/superpowers/zip/HEAD"] = () => [200, zip];
    await use(window, "Skills", KEYS.shift);
    await use(window, "Superpowers");
    await window.sees("alpha");
    await tabTo(window, "alpha");
    await window.keys(" ");
    await use(window, "Install");
    await window.saved("alpha");
    await staysInPage(window, "getting a skill");
    assert.ok(home.exists("~/.fermi/skills/alpha/SKILL.md"));

    await use(window, "Agents", KEYS.shift);
    await use(window, "New agent");
    await landsOn(window, "Researcher");
    await window.press(KEYS.enter);
    await use(window, "Save");
    await window.saved("researcher");
    await landsOn(window, "New agent");

    await use(window, "Hooks", KEYS.shift);
    await use(window, "Block commands");
    await landsOn(window, "Text to block");
    await window.keys("git push");
    await use(window, "Save");
    await agree(window);
    await window.saved("Blocked commands");
    await staysInPage(window, "adding a hook");

    await use(window, "Permissions", KEYS.shift);
    await use(window, "Run tests and builds");
    await window.sees("Make this change?");
    assert.equal((await window.text()).match(/cargo test/g)?.length, 1);
    await agree(window);
    await window.saved("Run tests and builds");
    await landsOn(window, "Run tests and builds");
    assert.equal(home.json("~/.fermi/permissions.json").rules.length, 10);
  },
);
