// A server or hook has one row, and its switch acts on the chosen layer.
import assert from "node:assert/strict";
import { ready } from "../support/home.ts";
import { scenario } from "../support/scenario.ts";

const SERVERS = { docs: { command: "sh" }, tracker: { command: "env", disabled: true } };
const DENIAL = { id: "g_1", type: "tool_pattern", action: "deny", tool: "bash", pattern: "git push" };
const files = {
  ...ready({ mcp_servers: SERVERS }),
  "~/.fermi/permissions.json": { version: 1, rules: [DENIAL] },
};

scenario(
  "a switch acts on this project alone, both ways",
  { files, project: true },
  async ({ window, home }) => {
    await window.go("mcp");
    await window.menu("docs", "Switch off for this project only");
    await window.sees("Off in this project", '[data-name="docs"]');
    await window.run(`document.querySelector('[data-name="tracker"] [role="switch"]').click()`);
    await window.confirm();
    await window.sees("Overrides All projects", '[data-name="tracker"]');
    assert.equal(await window.run(`return document.querySelectorAll("li[data-name]").length`), 2);
    assert.deepEqual(Object.keys(home.inspect().effective.mcp_servers), ["tracker"]);
    assert.deepEqual(home.json("~/.fermi/settings.json").mcp_servers, SERVERS);

    await window.go("permissions");
    await window.click("Deny it there too");
    await window.saved("Changed a rule");
    assert.deepEqual(
      home.json("~/.fermi/permissions.json").rules.map(({ tool }) => tool),
      ["bash", "bash_background"],
    );
  },
);
