// Sharing a project, and opening one that someone else shared.
import assert from "node:assert/strict";
import { until } from "../support/desktop.ts";
import { ready, SETTINGS, SHARED } from "../support/home.ts";
import { scenario } from "../support/scenario.ts";
import { named } from "../support/window.ts";

const shared = {
  default_model: "lab:claude-haiku-4-5",
  model_tiers: { low: { provider: "openai", model_id: "gpt-5.4", thinking_level: "high" } },
  mcp_servers: {
    tracker: { command: "sh", env: { TOKEN: "${TRACKER_TOKEN}", NODE_OPTIONS: "${NODE_OPTIONS}" } },
    docs: { command: "dnx" },
  },
};

scenario(
  "what a project needs is supplied without editing it",
  { files: { ...ready(), [SHARED]: shared }, project: true },
  async ({ window, home }) => {
    const before = home.read(SHARED);
    await window.sees("It goes to the server “tracker”", named("TRACKER_TOKEN"));
    await window.sees("could change Fermi or other programs", named("NODE_OPTIONS"));
    assert.equal(await window.run("return document.querySelectorAll('main input').length"), 1);
    assert.doesNotMatch(await window.text(), /which is not set|was not found|passes over/);

    await window.paste("The token TRACKER_TOKEN", "marker-0123456789");
    await window.click("Save", named("TRACKER_TOKEN"));
    await until(async () => /Set the variable|Make this change/.test(await window.text()), "the save");
    if ((await window.text()).includes("Make this change?")) await window.confirm();
    await window.saved("TRACKER_TOKEN");
    assert.match(home.read("~/.fermi/.env"), /^TRACKER_TOKEN=marker-0123456789$/m);

    await window.click("Get .NET");
    await until(() => home.exists(`${home.root}/opened`), "the browser");
    assert.match(home.read(`${home.root}/opened`), /^https:\/\/dotnet\.microsoft\.com/);

    await window.click("Connect…", named("openai"));
    await window.sees("Connect OpenAI");
    await window.click("Cancel");

    await window.click("Add…", named("lab"));
    await window.type("Name", "Our lab");
    await window.type("Address", "https://lab.example/v1");
    await window.click("Save");
    await until(
      async () => /Make this change/.test(await window.text()) || "lab" in home.json(SETTINGS).providers,
      "the save",
    );
    if ((await window.text()).includes("Make this change?")) await window.confirm();
    await window.saved("Our lab");
    assert.equal(home.json(SETTINGS).providers.lab.models[0].id, "claude-haiku-4-5");
    assert.equal(home.read(SHARED), before);
  },
);

scenario(
  "a server that moves to Shared is saved in its portable form",
  {
    files: ready(),
    project: true,
    before: (home) =>
      home.write(
        ready({ mcp_servers: { notes: { command: "/bin/sh", args: [home.path("project/serve.sh")] } } }),
      ),
  },
  async ({ window, home }) => {
    await window.go("mcp");
    await window.menu("notes", "Move to Shared");
    await window.sees("Portable form: ./serve.sh");
    await window.click("Save the portable form");
    await window.saved("notes");
    assert.deepEqual(home.json(SHARED).mcp_servers.notes, { command: "sh", args: ["./serve.sh"] });
  },
);
