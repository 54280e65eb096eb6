import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { answering } from "../support/answers.ts";
import { emptyComputer, installAndTest } from "../support/first-answer.ts";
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

scenario(
  "Claude Code: nothing that asks or warns is ticked unseen, and only the list scrolls",
  {
    size: [800, 560],
    files: {
      ...ready(),
      "~/.claude/settings.json": { permissions: { defaultMode: "bypassPermissions" } },
      "~/.claude/commands/fix.md": "Fix issue $1.",
      ...Object.fromEntries([..."abcdef"].map((name) => [`~/.claude/commands/${name}.md`, "Tidy up."])),
      ...Object.fromEntries([..."uvwxyz"].map((name) => [`~/.claude/skills/${name}/SKILL.md`, skill(name)])),
    },
  },
  async ({ window, home }) => {
    await window.click("Claude Code");
    await window.sees("Preview 12 items");
    assert.equal((await window.text("[data-sort=command]")).match(/A last line is added/g)?.length, 1);
    const overflow = "const { scrollHeight, clientHeight } = document.querySelector('dialog[open]');";
    assert.ok(await window.run(`${overflow} return scrollHeight <= clientHeight + 1`));

    for (const count of [0, 12]) {
      await window.run("document.querySelector('[data-group] input').click()");
      await window.sees(`Preview ${count} items`);
    }
    await window.run(
      `const select = document.querySelector("[data-name=fix] select");
       select.selectedIndex = 1;
       select.dispatchEvent(new Event("change", { bubbles: true }))`,
    );
    await window.click("Preview 13 items");
    await window.confirm();
    await window.saved("Brought in 13 items");
    assert.match(home.read("~/.fermi/skills/fix/SKILL.md"), /Fix issue \$0/);
    assert.equal(home.json(SETTINGS).permission_mode, undefined);
  },
);

const RELAY_KEY = "sk-relay-marker-0123456789";

scenario(
  "Codex: from an empty home's first run to a Fermi that answers",
  {
    ...emptyComputer,
    async before(home, services) {
      await emptyComputer.before(home, services);
      services.routes["relay/v1/chat/completions"] = answering(
        "chat",
        ({ headers }) => headers.authorization === `Bearer ${RELAY_KEY}`,
      );
      home.write({
        "~/.profile": `export RELAY_KEY=${RELAY_KEY}\n`,
        "~/.codex/AGENTS.md": "Answer briefly.\n",
        "~/.codex/prompts/triage.md": "Triage issue $1.\n",
        "~/.codex/config.toml": `model = "house-model"
          model_provider = "relay"
          [model_providers.relay]
          name = "Relay"
          base_url = "${services.url}/relay/v1"
          env_key = "RELAY_KEY"`,
      });
    },
  },
  async (stage) => {
    const { window, home } = stage;
    await window.click("Codex");
    await window.click("Preview 3 items");
    await window.confirm();
    await window.saved("Brought in 3 items from Codex");
    assert.equal(home.read("~/.fermi/AGENTS.md"), "Answer briefly.\n");
    assert.match(home.read("~/.fermi/skills/triage/SKILL.md"), /Triage issue \$0/);
    const { address, body } = await installAndTest(stage);
    assert.deepEqual([address, body.model], ["relay/v1/chat/completions", "house-model"]);
  },
);

const DATABASE = "~/.cc-switch/cc-switch.db";

function ccSwitchUser(home: Home): void {
  const row = (name: string, key: string, isCurrent: number): string => {
    const env = {
      ANTHROPIC_BASE_URL: `https://${name}.relay.test`,
      ANTHROPIC_AUTH_TOKEN: key,
      ANTHROPIC_MODEL: "claude-sonnet-4-6",
    };
    return `('${name}', 'claude', '${name}', '${JSON.stringify({ env })}', '{}', ${isCurrent})`;
  };
  home.write({ [DATABASE]: "" });
  const script = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.stdin.read())";
  execFileSync("python3", ["-c", script, home.path(DATABASE)], {
    input: `CREATE TABLE providers (id, app_type, name, settings_config, meta, is_current);
      INSERT INTO providers VALUES ${row("spare", "", 0)}, ${row("daily", RELAY_KEY, 1)};`,
  });
}

scenario(
  "cc-switch: a missing key is asked for, the provider in use leads, and a second run finds it all",
  { before: ccSwitchUser },
  async ({ window, home }) => {
    const source = home.read(DATABASE);
    await window.click("cc-switch");
    await window.sees("Preview 1 item");
    await window.type("API key", "sk-spare-marker-0123456789", "[data-name=spare]");
    await window.click("Details", "[data-name=daily]");
    await window.sees("https://daily.relay.test");
    await window.click("Preview 2 items");
    await window.confirm();
    await window.saved("Brought in 2 items from cc-switch");
    assert.equal(home.inspect().effective.model, "daily:claude-sonnet-4-6");
    assert.match(home.read("~/.fermi/.env"), /SPARE_KEY=sk-spare-marker/);
    assert.match(home.read("~/.fermi/.env"), /DAILY_KEY=sk-relay-marker/);

    await window.go("moving");
    await window.click("cc-switch");
    await window.sees("Fermi has all of this already.");
    assert.equal(home.read(DATABASE), source);
    // It holds a key, as no other file may.
    rmSync(home.path(DATABASE));
  },
);
