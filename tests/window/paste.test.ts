import assert from "node:assert/strict";
import { ready, SETTINGS } from "../support/home.ts";
import { scenario } from "../support/scenario.ts";

scenario("a pasted command is answered, edited and saved", { files: ready() }, async ({ window, home }) => {
  await window.go("mcp");
  await window.click("Add server");
  await window.click("Paste");
  await window.paste(
    "Paste from",
    "$ export NOTES_TOKEN=<your token>\n$ sh notes-mcp \\\n  /path/to/notes --fast",
  );
  await window.sees("Needs your answer");
  await window.paste("NOTES_TOKEN", "marker-typed-token");
  await window.paste("/path/to/notes", "/srv");
  await window.click("Test");
  await window.sees(/stopped before/i, ".note");
  await window.click("Edit");
  await window.sees("‹/path/to/notes›", "ol");
  await window.paste("Command", "sh notes-mcp ‹/path/to/notes› --slow");
  await window.sees("--slow", "ol");
  assert.doesNotMatch(await window.text(), /stopped before/i, "a test speaks only for what was tested");
  await window.click("Add");
  await window.confirm();
  await window.saved("Added notes");
  assert.deepEqual(home.json(SETTINGS).mcp_servers.notes, {
    command: "sh",
    args: ["notes-mcp", "/srv", "--slow"],
    env: { NOTES_TOKEN: "${MCP_NOTES_NOTES_TOKEN}" },
  });
});

scenario(
  "a missing program, and one name from two apps, are said on their rows",
  {
    files: {
      ...ready(),
      "~/.cursor/mcp.json": { mcpServers: { a: { command: "sh" }, b: { command: "absent-program" } } },
      "~/.claude.json": { mcpServers: { a: { command: "env" }, c: { command: "env" } } },
    },
  },
  async ({ window }) => {
    await window.go("mcp");
    await window.click("Add server");
    await window.click("From other apps");
    await window.sees("absent-program was not found", '[data-name="b"]');
    await window.run(
      "document.querySelectorAll('[data-name=a] [type=checkbox]').forEach((box) => box.click())",
    );
    await window.sees("Another ticked server has this name", '[data-name="a"]');
  },
);
