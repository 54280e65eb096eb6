// Forms keep the secrets that they never get, and nothing typed is ever turned into one.
import assert from "node:assert/strict";
import { ENV, KEY, ready, SETTINGS } from "../support/home.ts";
import { scenario } from "../support/scenario.ts";
import { KEYS, type Window } from "../support/window.ts";

const IN_ARGS = "marker-in-args-0000-1111";
const IN_ENV = "marker-in-env-0000-2222";

async function assertNeverHeld(window: Window): Promise<void> {
  const held: string = await window.run(
    `const values = [...document.querySelectorAll("input, textarea")].map((field) => field.value);
     return [document.documentElement.outerHTML, ...values, ...driven.received].join("\\n")`,
  );
  assert.deepEqual(held.match(/.{0,80}marker.{0,40}/g), null);
}

const db = { command: "sh", args: ["serve", "--token", IN_ARGS], env: { API_TOKEN: IN_ENV } };

scenario(
  "a server's secrets are kept unless retyped, and never reach the page",
  { files: ready({ mcp_servers: { db } }), showsSecrets: true },
  async ({ window, home }) => {
    await window.go("mcp");
    await window.menu("db", "Edit");
    await window.sees("‹••••", "ol");
    await window.click("Command");
    await window.keys(`${KEYS.end}x`);
    await window.sees("A secret is hidden in this value");
    await window.keys(`${KEYS.backspace} --verbose`);
    await window.sees("--verbose", "ol");
    await window.type("Value", `x${KEYS.backspace}`);
    await assertNeverHeld(window);
    await window.click("Save");
    await window.sees("Make this change?");
    await assertNeverHeld(window);
    await window.confirm();
    await window.saved("Edited db");
    assert.deepEqual(home.json(SETTINGS).mcp_servers.db, { ...db, args: [...db.args, "--verbose"] });

    await window.menu("db", "Edit");
    await window.click("Value");
    await window.keys("marker-retyped-3333");
    await window.click("Save");
    await window.confirm();
    await window.saved("Edited db");
    const { args, env } = home.json(SETTINGS).mcp_servers.db;
    assert.deepEqual([args[2], env], [IN_ARGS, { API_TOKEN: "${MCP_DB_API_TOKEN}" }]);
    assert.match(home.read(ENV), /^MCP_DB_API_TOKEN=marker-retyped-3333$/m);
    await assertNeverHeld(window);
  },
);

scenario(
  "text that looks like a hidden secret is saved as typed",
  { files: ready() },
  async ({ window, home }) => {
    const text = `Keys show as ‹••••› or ‹••••${KEY.slice(-4)}›.\n`;
    await window.go("memory");
    await window.paste("Your notes for all projects", text);
    await window.click("Save");
    await window.saved("Edited AGENTS.md");
    assert.equal(home.read("~/.fermi/AGENTS.md"), text);
  },
);

scenario(
  "adding a variable whose name is in use asks first",
  { files: ready() },
  async ({ window, home }) => {
    const before = home.read(ENV);
    await window.go("providers");
    await window.click("Other variables");
    await window.click("Add variable");
    await window.paste("Name", "ANTHROPIC_API_KEY");
    await window.paste("Value", "marker-another-key");
    await window.click("Save");
    await window.sees("already has a value");
    await window.click("Cancel");
    assert.equal(home.read(ENV), before);
    await window.click("Save");
    await window.confirm("already has a value");
    await window.saved("ANTHROPIC_API_KEY");
    assert.equal(home.read(ENV), "ANTHROPIC_API_KEY=marker-another-key\n");
  },
);

scenario(
  "a trial of a hook gets the secret that its form keeps",
  { files: ready(), showsSecrets: true },
  async ({ window, home }) => {
    const command = home.program("note", `echo "$API_TOKEN" > ${home.root}/given`);
    home.write({
      "~/.fermi/hooks/note/hook.json": { name: "note", event: "Stop", type: "command", command, env: db.env },
    });
    await window.go("hooks");
    await window.menu("note", "Edit or try it");
    await window.click("Try it");
    await window.click("Run");
    await window.sees("It took");
    assert.equal(home.read(`${home.root}/given`), `${IN_ENV}\n`);
    await assertNeverHeld(window);
  },
);
