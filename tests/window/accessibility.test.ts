import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sleep } from "../support/desktop.ts";
import { Home, ROOT, skill } from "../support/home.ts";
import { typicalHomeWithHistory } from "../support/homes.ts";
import { scenario } from "../support/scenario.ts";
import { tour } from "../support/tour.ts";

const AXE = readFileSync(join(ROOT, "ui/node_modules/axe-core/axe.min.js"), "utf8");
const AUDIT = `
  const { violations } = await axe.run(document.querySelector("dialog[open]") ?? document, { resultTypes: ["violations"], preload: false });
  const untranslated = document.body.innerText.match(new RegExp(args[0], "g")) ?? [];
  const main = document.querySelector("main");
  return [
    ...violations.flatMap(({ id, nodes }) => nodes.map((node) => id + " " + node.html.slice(0, 120) + " " + (node.any[0]?.message ?? ""))),
    ...untranslated,
    ...(main.scrollWidth > main.clientWidth ? ["scrolls sideways"] : []),
  ]`;

for (const [contents, home, theme, language] of [
  ["a typical", typicalHomeWithHistory, "light", "en"],
  ["a typical", typicalHomeWithHistory, "dark", "zh-CN"],
  ["an empty", () => new Home(), "dark", "en"],
]) {
  const before = (made) =>
    made.write({
      "~/.local/share/fermi-settings/preferences.json": { version: 1, appearance: { theme, language } },
      "~/.claude/commands/fix.md": "Fix issue $1.",
      "~/.claude/skills/release-notes/SKILL.md": skill("release-notes"),
    });
  scenario(
    `each page of ${contents} home is accessible, worded and fits the smallest window (${theme}, ${language})`,
    { home, before, project: home === typicalHomeWithHistory, size: [800, 560] },
    async ({ window }) => {
      await window.run(AXE);
      // A key with no message shows as itself, and an unfilled blank with its braces.
      const namespaces = await window.run(
        "return [...new Set(Object.keys(JSON.parse(boot.textContent).wording.messages).map((key) => key.split('.')[0]))]",
      );
      const unworded = `(?<![\\w/.-])(${namespaces.join("|")})\\.(?!json)[a-zA-Z_.]+|(?<!\\$)\\{[a-z_]+[|}]`;
      const findings = [];
      const missed = await tour(window, async (place) => {
        await sleep(100);
        findings.push(...(await window.run(AUDIT, unworded)).map((finding) => `${place}: ${finding}`));
      });
      assert.deepEqual(findings, []);
      if (home === typicalHomeWithHistory) assert.deepEqual(missed, []);
    },
  );
}
