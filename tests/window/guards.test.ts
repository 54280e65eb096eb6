// What the question and the toast say of a change, here and in other projects.
import assert from "node:assert/strict";
import { ready } from "../support/home.ts";
import { scenario } from "../support/scenario.ts";

const files = {
  ...ready(),
  "~/.fermi/state/model-selection.json": { thinking_level: "max" },
  "~/billing/.fermi/settings.json": { thinking_level: "low" },
};

scenario(
  "a level for one project names the other that it moves, and the toast says what Fermi does",
  { files, project: true, before: (home) => home.known(home.path("~/billing"), "2026-12-01T12:00:00.000Z") },
  async ({ window, home }) => {
    await window.go("models");
    await window.click("High");
    await window.sees("Thinking goes from Maximum to High");
    await window.confirm(/In billing: Fermi will start with .* \(thinking: Low\)/);
    await window.saved(/Thinking is now High in /);
    assert.deepEqual(home.json("private/.fermi/settings.json"), { thinking_level: "high" });
  },
);
