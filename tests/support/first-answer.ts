// The way from a connected provider to an answer, with the real Fermi where FERMI_RELEASE names it.
import assert from "node:assert/strict";
import { ANSWER, interception, serveAnswers } from "./answers.ts";
import { REAL_RELEASE } from "./fermi.ts";
import type { Home } from "./home.ts";
import { onlyNewerModels } from "./model-lists.ts";
import { serveRelease } from "./releases.ts";
import type { Stage } from "./scenario.ts";
import type { Seen, Services } from "./services.ts";

/** An empty computer, and services that list only models which our catalogue lacks. */
export const emptyComputer = {
  env: { TERMINAL: "xterm" },
  async before(home: Home, services: Services): Promise<void> {
    services.models = onlyNewerModels();
    serveRelease(home, services);
    serveAnswers(services);
    if (REAL_RELEASE) Object.assign(home.env, await interception(home, services));
  },
};

/** Takes one click. Gives the request that the model got. */
export async function installAndTest({ window, home, services }: Stage): Promise<Seen> {
  await window.sees("Fermi is not installed", undefined, 30_000);
  await window.sees("15,000 tokens");
  const asked = (): Seen[] => services.seen.filter(({ body }) => body.model);
  assert.deepEqual([asked(), home.inspect().verdict], [[], "not_installed"]);

  await window.click("Install Fermi and test it");
  await window.sees(ANSWER, undefined, 120_000);
  await window.sees(/Fermi answered with .* in \d/);
  assert.deepEqual([asked().length, home.inspect().verdict, home.inspect().problems], [1, "answered", []]);
  assert.ok(!home.exists("~/.fermi/projects"), "the test leaves no trace");

  const [request] = asked() as [Seen];
  const { stream, tools, input, messages } = request.body as Record<string, never>;
  assert.equal(stream, true);
  if (REAL_RELEASE)
    assert.ok(tools?.["length"] && /test of the connection/.test(JSON.stringify(input ?? messages)));
  return request;
}
