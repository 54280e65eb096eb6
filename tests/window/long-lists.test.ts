// The window holds only the rows in view, so searching and scrolling must reach the others.
import assert from "node:assert/strict";
import { until } from "../support/desktop.ts";
import { ready, skill } from "../support/home.ts";
import { rule } from "../support/homes.ts";
import { scenario } from "../support/scenario.ts";

const NAMES = Array.from({ length: 150 }, (_, index) => `item-${100 + index}`);
const files = {
  ...ready({ mcp_servers: Object.fromEntries(NAMES.map((name) => [name, { command: "sh" }])) }),
  ...Object.fromEntries(NAMES.map((name) => [`~/.fermi/skills/${name}/SKILL.md`, skill(name, "Helps.")])),
  "~/.fermi/permissions.json": { version: 1, rules: NAMES.map((name) => rule(`g_${name}`, "allow", name)) },
};

scenario("a search and scrolling both reach the end of a long list", { files }, async ({ window }) => {
  const listed = (): Promise<string[]> =>
    window.run(`return [...document.querySelectorAll("li[data-name^=item]")].map((row) => row.dataset.name)`);
  for (const page of ["mcp", "skills", "permissions"]) {
    await window.go(page);
    assert.ok((await listed()).length < 100, page);
    await until(async () => {
      await window.run(
        `[...document.querySelectorAll("li[data-name]")].at(-1).closest("ul").nextElementSibling?.scrollIntoView()`,
      );
      return (await listed()).length === NAMES.length;
    }, `every row of ${page}`);
    assert.deepEqual(await listed(), NAMES);

    await window.go("about");
    await window.go(page);
    await window.type(
      await window.run(`return document.querySelector("main [type=search]").placeholder`),
      "ITEM 249",
    );
    await until(async () => (await listed()).join() === "item-249", `the search of ${page}`);
  }
});
