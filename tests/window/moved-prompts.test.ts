// What is imported from Claude Code reaches the model. Only the real Fermi can show that.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { until } from "../support/desktop.ts";
import { REAL_RELEASE } from "../support/fermi.ts";
import { Home, SETTINGS } from "../support/home.ts";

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
  const requests: Request[] = [];
  const model = createServer(async (request, response) => {
    const isFirst = requests.push(JSON.parse(await text(request))) === 1;
    const tool_calls = CALLS.map(([name, input], index) => ({
      index,
      id: name,
      type: "function",
      function: { name, arguments: JSON.stringify(input) },
    }));
    const choice = isFirst
      ? { delta: { tool_calls }, finish_reason: "tool_calls" }
      : { delta: { content: "Done." }, finish_reason: "stop" };
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(`data: ${JSON.stringify({ choices: [choice] })}\n\ndata: [DONE]\n\n`);
  });
  await once(model.listen(0, "127.0.0.1"), "listening");
  const base_url = `http://127.0.0.1:${(model.address() as AddressInfo).port}/v1`;
  const local = { custom: true, base_url, api_key: "none", models: [{ id: "m", context_length: 200_000 }] };
  const home = new Home({
    ...CLAUDES,
    [SETTINGS]: { providers: { local }, permission_mode: "yolo", auto_update: false },
  });
  context.after(() => (model.close(), home.remove()));
  execFileSync("tar", ["-xzf", String(REAL_RELEASE), "-C", home.bin]);
  const imported = home.cli(["import", "claude-code"]);
  assert.equal(imported.status, 0, imported.stderr);

  const fermi = spawn(`${home.bin}/fermi`, ["--server", "--work-dir", home.project], {
    cwd: home.project,
    env: home.env,
  });
  const find = (words: string) => requests.find(({ messages }) => JSON.stringify(messages).includes(words));
  try {
    await once(fermi.stdout, "data");
    fermi.stdout.resume();
    fermi.stdin.write(
      `${JSON.stringify({ id: 1, method: "session.submitTurn", params: { input: "Go." } })}\n`,
    );
    await until(() => find("Move topic onto main."), "the command with its arguments", 30_000);
    const agents = await until(() => find("You hunt bugs."), "the agent's prompt", 30_000);
    // Fermi gives every sub-agent the second.
    assert.deepEqual(
      agents.tools.map((tool) => tool.function.name),
      ["read_file", "await_event"],
    );
    assert.match(JSON.stringify(requests[0]?.messages[0]), /`reviewer-agent`: Finds: bugs/);
    assert.match(JSON.stringify(requests[0]?.messages[0]), /Answer in haiku\./);
  } finally {
    fermi.kill();
  }
});
