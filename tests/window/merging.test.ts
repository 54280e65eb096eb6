// The editor joins edits by key, and asks only about a real clash.
import assert from "node:assert/strict";
import { ready } from "../support/home.ts";
import { scenario } from "../support/scenario.ts";

const FILE = "~/.fermi/skills/notes/SKILL.md";
const text = (description: string, first: string, second: string): string =>
  `---\nname: notes\ndescription: ${description}\n---\n\n${first}\n${second}\n`;

scenario(
  "a clash shows only what both changed, and the other edits survive the answer",
  {
    files: { ...ready(), [FILE]: text("Takes notes.", "One.", "Two.") },
    size: [800, 560],
  },
  async ({ window, home }) => {
    await window.go("skills");
    await window.menu("notes", "Edit as text");
    await window.paste("The file’s text", text("Takes short notes.", "Mine.", "Two."));
    home.write({ [FILE]: text("Takes long notes.", "One.", "Theirs.") });
    await window.click("Save");
    await window.sees(/On disk now[^]*Takes long notes[^]*Yours[^]*Takes short notes/);
    const marked = await window.run(
      "return [...document.querySelectorAll('mark')].map((mark) => mark.textContent)",
    );
    assert.deepEqual(marked, ["long", "short"]);
    await window.click("Keep mine");
    await window.saved("Edited SKILL.md");
    assert.equal(home.read(FILE), text("Takes short notes.", "Mine.", "Theirs."));
  },
);
