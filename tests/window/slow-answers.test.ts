// What the window does while an answer of the core is still on its way.
import assert from "node:assert/strict";
import { until } from "../support/desktop.ts";
import { ready, SETTINGS, skill } from "../support/home.ts";
import { largeHome } from "../support/homes.ts";
import { scenario } from "../support/scenario.ts";
import { KEYS, type Window } from "../support/window.ts";

/** Keeps the core's answers to the calls that match waiting, until the function that it returns is called. */
async function holdBack(window: Window, request: RegExp): Promise<() => Promise<void>> {
  await window.run(
    `const { fetch } = window;
     const released = new Promise((done) => (window.release = done));
     window.fetch = async (...request) => {
       if (new RegExp(args[0]).test(request[1]?.body)) await released;
       return fetch(...request);
     };`,
    request.source,
  );
  return () => window.run("release()");
}

scenario("Enter saves the command as it was typed", { files: ready() }, async ({ window, home }) => {
  await window.go("mcp");
  await window.click("Add server");
  await window.click("Fill in a form instead");
  await window.type("Name", "notes");
  await window.type("Command", "sh one");
  await window.sees("one", "ol");
  const release = await holdBack(window, /"split_command"/);
  await window.keys(` two${KEYS.enter}`);
  await release();
  await until(async () => /Make this change|Undo/.test(await window.text()), "the change");
  if ((await window.text()).includes("Make this change?")) await window.confirm();
  await window.saved("notes");
  assert.deepEqual(home.json(SETTINGS).mcp_servers.notes.args, ["one", "two"]);
});

scenario(
  "a slow import shows in its dialog that it is working",
  { files: { ...ready(), "~/.claude/skills/notes/SKILL.md": skill("notes") } },
  async ({ window }) => {
    await window.click("Claude Code");
    const release = await holdBack(window, /"bring_in"/);
    await window.click("Preview 1 item");
    await until(
      () =>
        window.run(
          `return getComputedStyle(document.querySelector("dialog .spin")).visibility === "visible"`,
        ),
      "the sign of work",
    );
    await release();
    await window.sees("Make this change?");
    assert.equal(await window.run(`return document.querySelector("dialog .spin")`), null);
  },
);

scenario(
  "a search of projects says when more may come, and hides no tick",
  { home: () => largeHome(0.1), project: true },
  async ({ window }) => {
    await window.go("compare");
    const release = await holdBack(window, /"most":null/);
    await window.click("Across projects");
    await window.type("Search", "nowhere");
    await window.sees("Looking…", "tbody");
    await release();
    await window.sees("Nothing matches", "tbody");
    await window.type("Search", "billing-deploy-0");
    await window.click("Select billing-deploy-0");
    await window.type("Search", "search-deploy-1");
    await window.sees(/billing-deploy-0[^]*search-deploy-1/, "tbody");
  },
);

scenario(
  "a problem far down a list is shown above it",
  { home: () => largeHome(0.2) },
  async ({ window, home }) => {
    await window.go("mcp");
    const settings = home.json(SETTINGS);
    settings.mcp_servers.zebra = { command: "no-such-program" };
    home.write({ [SETTINGS]: settings });
    await window.sees("no-such-program", "main");
    assert.equal(await window.run(`return document.querySelector("li[data-name=zebra]")`), null);
  },
);
