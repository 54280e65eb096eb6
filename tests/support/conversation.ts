// One message to the real Fermi, which a stand-in model answers.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { until } from "./desktop.ts";
import { type Home, SETTINGS } from "./home.ts";
import { listen, offline } from "./window.ts";

export type ToolCall = readonly [name: string, input: object];

/**
 * The model asks for `calls` in its first answer. Gives the body of each request that it got until `isDone`.
 * Fermi must be unpacked in `home.bin`.
 */
export async function converse(
  home: Home,
  calls: readonly ToolCall[],
  isDone: (sent: string) => boolean,
): Promise<string[]> {
  const requests: string[] = [];
  const tool_calls = calls.map(([name, input], index) => ({
    index,
    id: `call_${index}`,
    type: "function",
    function: { name, arguments: JSON.stringify(input) },
  }));
  const model = createServer(async (request, response) => {
    const choice =
      requests.push(await text(request)) === 1
        ? { delta: { tool_calls }, finish_reason: "tool_calls" }
        : { delta: { content: "Done." }, finish_reason: "stop" };
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(`data: ${JSON.stringify({ choices: [choice] })}\n\ndata: [DONE]\n\n`);
  });
  const base_url = `http://127.0.0.1:${await listen(model)}/v1`;
  const local = { custom: true, base_url, api_key: "none", models: [{ id: "m", context_length: 200_000 }] };
  home.write({ [SETTINGS]: { providers: { local }, permission_mode: "yolo", auto_update: false } });
  const fermi = spawn(`${home.bin}/fermi`, ["--server", "--work-dir", home.project], {
    cwd: home.project,
    // Whatever Fermi would ask of a real service ends at a server of ours.
    env: { ...home.env, HTTPS_PROXY: await offline() },
  });
  try {
    await once(fermi.stdout, "data");
    fermi.stdout.resume();
    fermi.stdin.write(
      `${JSON.stringify({ id: 1, method: "session.submitTurn", params: { input: "Go." } })}\n`,
    );
    await until(() => isDone(requests.join()), "the end of the conversation", 60_000);
    return requests;
  } finally {
    fermi.kill();
    model.close();
  }
}
