// Saving the setup to a file, with its keys under a passphrase.
import assert from "node:assert/strict";
import { KEY, ready, skill } from "../support/home.ts";
import { scenario } from "../support/scenario.ts";

scenario(
  "the chosen parts are saved, and keys only under a passphrase",
  {
    files: {
      ...ready({ colour: "red" }),
      "~/.fermi/skills/notes/SKILL.md": skill("notes"),
      "~/.fermi/AGENTS.md": "Answer briefly.\n",
    },
    size: [800, 560],
  },
  async ({ window, home }) => {
    await window.go("moving");
    await window.click("Export…");
    await window.click("Memory");
    await window.click("Include keys and passwords");
    await window.type("Passphrase", "a long passphrase");
    await window.type("Once more", "a lung");
    await window.sees("The two passphrases are not the same.");
    await window.type("Once more", "a long passphrase");
    await window.click("Save as…");
    await window.pickInDialog(home.path("~/setup.json"));
    await window.sees(
      /Saved 3 items[^]*1 key or password is locked[^]*colour is left out/,
      undefined,
      60_000,
    );
    const saved = home.json("~/setup.json");
    assert.deepEqual(
      saved.contents.items.map((item: { kind: string }) => item.kind),
      ["setting", "provider", "skill"],
    );
    assert.ok(saved.keys && !home.read("~/setup.json").includes(KEY));
  },
);
