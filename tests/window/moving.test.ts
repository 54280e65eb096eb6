import assert from "node:assert/strict";
import { type Home, ready, SETTINGS, skill } from "../support/home.ts";
import { scenario } from "../support/scenario.ts";

const claudeUser = (home: Home): void =>
  home.write({
    "~/.claude/skills/notes/SKILL.md": skill("notes"),
    "~/.claude/skills/pdf/SKILL.md": skill("pdf", "Reads them.", "Their steps."),
    "~/billing/.claude/skills/deploy/SKILL.md": skill("deploy"),
    "~/.claude.json": {
      mcpServers: { tracker: { command: "sh", env: { API_KEY: "<your-api-key>" } } },
      projects: { [home.path("~/billing")]: { hasTrustDialogAccepted: false } },
    },
  });

scenario(
  "Claude Code: an answer, a clash and an untrusted project go through one preview and one Undo",
  {
    files: { ...ready(), "~/.fermi/skills/pdf/SKILL.md": skill("pdf", "Reads them.", "My steps.") },
    before: claudeUser,
  },
  async ({ window, home }) => {
    await window.click("Claude Code");
    await window.sees(/My steps\.[^]*Their steps\./, "[data-name=pdf]");
    await window.sees("Preview 1 item");
    await window.type("API_KEY", "tracker-marker-0123456789");
    await window.click("pdf");
    await window.sees("You have not told Claude Code that you trust this project", "[data-group=billing]");
    await window.run("document.querySelector('[data-group=billing] input').click()");
    await window.click("Preview 5 items");
    await window.confirm(/pdf/);
    await window.saved("Brought in 5 items from Claude Code");
    assert.match(home.read("~/.fermi/skills/pdf/SKILL.md"), /Their steps/);
    assert.match(home.read("~/.fermi/.env"), /tracker-marker/);
    assert.ok(home.exists("~/billing/.fermi/skills/deploy/SKILL.md"));
    assert.doesNotMatch(await window.text(), /Bring the setup that you have/);

    await window.undo();
    assert.match(home.read("~/.fermi/skills/pdf/SKILL.md"), /My steps/);
    assert.equal(home.json(SETTINGS).mcp_servers, undefined);
    assert.ok(!home.exists("~/billing/.fermi") && !home.exists("~/.fermi/skills/notes"));
  },
);
