import assert from "node:assert/strict";
import { mkdirSync, symlinkSync } from "node:fs";
import { until } from "../support/desktop.ts";
import { KEY, PROVIDERS, ready, SETTINGS } from "../support/home.ts";
import { typicalHome } from "../support/homes.ts";
import { scenario } from "../support/scenario.ts";

scenario(
  "a broken home is repaired from the window, and what is not safe is left to be chosen",
  {
    project: true,
    files: {
      [SETTINGS]: `\ufeff{\n  // mine\n  "providers": ${JSON.stringify(PROVIDERS)},\n  themeMode: 'dark',\n}\n`,
      "~/.fermi/.env": `export ANTHROPIC_API_KEY=${KEY} # work\n`,
      "~/.fermi/agent_templates/w/agent.yaml": "type: agent\n",
      "project/.fermi/settings.json": '{"permission_mode": "yolo",}',
      "project/.mcp.json": { mcpServers: { theirs: { command: "sh" } } },
    },
    before(home) {
      mkdirSync(home.path("~/.fermi/skills"));
      symlinkSync("/nowhere", home.path("~/.fermi/skills/gone"));
    },
  },
  async ({ window, home }) => {
    await window.sees("Fermi cannot read your settings file");
    await window.sees("1", "[data-go=skills]");
    await window.click("Fix all");
    await window.confirm('"theme_mode": "dark"');
    await window.sees("Fermi is not installed");
    await window.sees("2 problems");
    const { effective } = home.inspect();
    assert.deepEqual(
      [
        effective.theme_mode,
        effective.permission_mode,
        effective.mcp_servers,
        home.read(SETTINGS).includes("// mine"),
      ],
      ["dark", "reversible", {}, true],
    );

    await window.click("Dismiss");
    await window.sees("1 dismissed");
    await window.click("Repair the file");
    await window.confirm("without asking");
    await window.sees(/What this project does[^]*yolo/);
    assert.doesNotMatch(await window.text("nav"), /\d/);
  },
);

scenario(
  "what one of Fermi's own saves drops is noticed and put back",
  {
    files: {
      ...ready(),
      [SETTINGS]: `{\n  // mine\n  "providers": ${JSON.stringify(PROVIDERS)},\n  "copy_on_select": false\n}\n`,
    },
  },
  async ({ window, home }) => {
    await until(() => home.exists("~/.local/share/fermi-settings/history/last-seen"));
    home.write({ [SETTINGS]: JSON.stringify({ providers: PROVIDERS, theme_mode: "light" }, null, 2) });
    await window.sees("it dropped your comments and copy_on_select");
    await window.click("Put it back");
    await window.confirm();
    await window.saved("Put it back");
    assert.match(home.read(SETTINGS), /\/\/ mine[^]*"copy_on_select": false,\n {2}"theme_mode": "light"/);
    await window.go("history");
    await window.sees("Outside this app");
    await window.click("Clear history");
    await window.click("Clear history");
    await window.sees("No changes yet");
  },
);

scenario(
  "every project is seen at a glance, compared, and copied from",
  { home: typicalHome },
  async ({ window, home }) => {
    await window.go("compare");
    await window.click("Across projects");
    await window.sees("Folder gone");
    await window.click("Only “Don’t ask” (1)");
    await window.sees(/^search-deploy-1\s+Permissions → Don’t ask/, "tbody");
    await window.click("Select search-deploy-1");
    await window.click("Only “Don’t ask” (1)");
    await window.click("Select shop-api");
    await window.click("Compare two");
    await window.sees(/Permissions[^]*Don’t ask \(yolo\)\s+Shared[^]*Ask first/);
    await window.click("Close");
    await window.click("Copy settings…");
    await window.click("Permissions");
    await window.click("Copy");
    await window.confirm("Theme becomes “Light” in 1 project");
    await window.saved("Copied settings");
    assert.deepEqual(home.json("private/.fermi/settings.json"), {
      context_budget_percent: 60,
      theme_mode: "light",
    });
  },
);

const FERMI = `case "$*" in
  --version) echo 0.4.0;;
  fix) echo "No such folder" >&2; exit 1;;
esac`;

scenario(
  "the installed Fermi is found, and its own commands run",
  { files: ready(), project: true, before: (home) => home.program("fermi", FERMI) },
  async ({ window }) => {
    await window.go("about");
    await window.sees(/Fermi 0.4.0[^]*newer than 0.3.15/);
    await window.click("Actions for Fermi");
    await window.click("Repair conversation records");
    await window.sees("No such folder");
  },
);
