// What is imported from Claude Code reaches the model. Only the real Fermi can show that.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { converse } from "../support/conversation.ts";
import { REAL_RELEASE } from "../support/fermi.ts";
import { Home } from "../support/home.ts";

interface Request {
  messages: { role: string; content: unknown }[];
  tools: { function: { name: string } }[];
}

const CLAUDES = {
  "~/.claude/CLAUDE.md": "@style.md",
  "~/.claude/style.md": "Answer in haiku.",
  "~/.claude/commands/git/move.md": "---\ndescription: Use when: moving\n---\nMove $0 onto $ARGUMENTS[1].",
  "~/.claude/agents/r.md":
    "---\nname: reviewer\ndescription: Finds: bugs\ntools: Read, Task\n---\nYou hunt bugs.",
};
/** What the stand-in model asks for in its first answer. */
const CALLS = [
  ["skill", { name: "git-move", arguments: "topic main" }],
  ["spawn", { id: "one", template: "reviewer-agent", task: "Look.", mode: "oneshot" }],
] as const;

test("an imported command, agent and memory reach the model", { skip: !REAL_RELEASE }, async (context) => {
  const home = new Home(CLAUDES);
  context.after(() => home.remove());
  execFileSync("tar", ["-xzf", String(REAL_RELEASE), "-C", home.bin]);
  const imported = home.cli(["import", "claude-code"]);
  assert.equal(imported.status, 0, imported.stderr);

  const [command, prompt] = ["Move topic onto main.", "You hunt bugs."];
  const bodies = await converse(home, CALLS, (sent) => sent.includes(command) && sent.includes(prompt));
  const requests = bodies.map((body): Request => JSON.parse(body));
  const agents = requests.find(({ messages }) => JSON.stringify(messages).includes(prompt));
  // Fermi gives every sub-agent the second.
  assert.deepEqual(
    agents?.tools.map((tool) => tool.function.name),
    ["read_file", "await_event"],
  );
  assert.match(JSON.stringify(requests[0]?.messages[0]), /`reviewer-agent`: Finds: bugs/);
  assert.match(JSON.stringify(requests[0]?.messages[0]), /Answer in haiku\./);
});
