// Compare: what differs, what a row opens to, its actions, and other projects.
import assert from "node:assert/strict";
import { type Home, SETTINGS, skill } from "../support/home.ts";
import { rule, typicalHome } from "../support/homes.ts";
import { scenario } from "../support/scenario.ts";

const OTHER = "~/code/search-deploy-1";

function differingHome(): Home {
  const home = typicalHome();
  home.write({
    "project/.fermi/skills/release-notes/SKILL.md": skill(
      "release-notes",
      "Writes short notes from the commits since the last tag.",
    ),
    "project/.fermi/permissions.json": { version: 1, rules: [rule("p_00000001", "allow", "npm publish")] },
    "project/AGENTS.md": "Use pnpm.\n",
  });
  return home;
}

scenario(
  "Compare opens on what differs, and a row opens and acts",
  { home: differingHome, project: true, size: [800, 560] },
  async ({ window, home }) => {
    await window.sees(/Differs from your usual setup[^]*postgres/);
    await window.click("Compare ›");
    await window.sees("shop-api differs from your usual setup in 2 settings, 2 MCP servers, 2 skills");
    await window.click("release-notes");
    await window.sees("release", "del");
    await window.sees("short", "ins");
    await window.menu("release-notes", "Make this one global");
    await window.confirm("All projects is removed");
    await window.saved("release-notes");
    assert.match(home.read("~/.fermi/skills/release-notes/SKILL.md"), /short notes/);
    await window.menu("context_budget_percent", "Use the global one here");
    await window.sees("in 1 setting, 2 MCP servers, 1 skill");
    assert.deepEqual(home.json("private/.fermi/settings.json"), { theme_mode: "dark" });

    await window.click("Technical details");
    await window.click("Text");
    await window.sees("read_only", "[role=table]");
    const inheritedSigns =
      "return [...document.querySelectorAll('.inherited .sign')].map((sign) => sign.textContent)";
    assert.deepEqual(new Set(await window.run(inheritedSigns)), new Set([""]));
    const overflow =
      "const main = document.querySelector('main'); return main.scrollWidth - main.clientWidth";
    assert.equal(await window.run(overflow), 0);
  },
);

scenario(
  "Across projects follows edits to another project",
  { home: differingHome },
  async ({ window, home }) => {
    await window.go("compare");
    await window.click("Across projects");
    await window.click("Show more", "[data-name=shop-api]");
    await window.sees("Skills: release-notes → Changed", '[data-name="shop-api"]');
    const github = { ...home.json(SETTINGS).mcp_servers.github, env: { HOST: "example.test" } };
    home.write({
      [`${OTHER}/.fermi/settings.json`]: { mcp_servers: { github } },
      [`${OTHER}/.fermi/skills/ship/SKILL.md`]: skill("ship", "Ships."),
    });
    await window.sees(/version 2[^]*ship → Added/, '[data-name="search-deploy-1"]');
    await window.click("Select search-deploy-1");
    await window.click("Select shop-api");
    await window.click("Compare two");
    await window.sees("shop-api differs from search-deploy-1 in");
  },
);
