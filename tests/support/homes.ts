// Made-up homes of several sizes, for the benchmark, the screenshots and the accessibility test.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { type Files, Home, KEY, PROVIDERS, SETTINGS, skill } from "./home.ts";

const WORDS =
  "billing search report deploy review schema invoice upload metrics backup release ticket translate audit".split(
    " ",
  );
const word = (index: number): string => WORDS[index % WORDS.length] ?? "";
const name = (index: number): string => `${word(index)}-${word(Math.floor(index / 14) + 3)}-${index}`;
const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

export const rule = (id: string, action: string, pattern: string): object => ({
  id,
  type: "tool_pattern",
  action,
  tool: "bash",
  pattern,
  scope: id.startsWith("g") ? "global" : "project",
  createdAt: 1780000000000,
});

/** What a person has after a few months, with a few mistakes in it. */
export function typicalHome(): Home {
  const home = new Home({
    [SETTINGS]: {
      providers: {
        ...PROVIDERS,
        ollama: {
          base_url: "http://localhost:11434/v1",
          models: [{ id: "qwen3:8b", context_length: 32768, max_output_tokens: 8192 }],
        },
      },
      default_model: "anthropic:claude-opus-4-7",
      permission_mode: "reversible",
      context_budget_percent: 80,
      theme_mode: "dark",
      diff_display: "compact",
      disabled_skills: ["pptx"],
      model_tiers: {
        low: {
          provider: "anthropic",
          selection_key: "claude-haiku-4-5",
          model_id: "claude-haiku-4-5",
          thinking_level: "low",
        },
      },
      mcp_servers: {
        github: {
          command: "npx",
          args: ["-y", "@modelcontextprotocol/server-github"],
          env: { GITHUB_TOKEN: "${GITHUB_TOKEN}" },
        },
        browser: { command: "npx", args: ["@playwright/mcp@latest"] },
      },
    },
    "~/.fermi/.env": `ANTHROPIC_API_KEY=${KEY}\nFERMI_DEEPSEEK_API_KEY=sk-marker11111111111111111-c3d4\nGITHUB_TOKEN=ghp_marker222222222222222e5f6\n`,
    "~/.fermi/AGENTS.md": "# How I work\n\n- Answer briefly.\n- Run the tests before you finish.\n",
    "~/.fermi/permissions.json": {
      version: 1,
      rules: [rule("g_00000001", "allow", "git status"), rule("g_00000002", "deny", "git push")],
    },
    "~/.fermi/skills/release-notes/SKILL.md": skill(
      "release-notes",
      "Writes release notes from the commits since the last tag.",
    ),
    "~/.fermi/hooks/format/hook.json": {
      event: "PostToolUse",
      type: "command",
      command: "npx",
      args: ["prettier", "--write", "."],
    },
    "~/.fermi/agent_templates/tester/agent.yaml":
      "type: agent\nname: tester\ndescription: Writes tests for new code.\nsystem_prompt: You write tests.\ntool_tier: reversible\nmax_tool_rounds: 100\n",
    "private/0197a3c0-0000-7000-8000-000000000001/meta.json": {
      last_active_at: "2026-12-01T12:00:00.000Z",
      summary: "Round the cart’s total once",
      turn_count: 12,
    },
    "private/0197a3c0-0000-7000-8000-000000000002/meta.json": {
      last_active_at: "2026-11-28T09:30:00.000Z",
      summary: "Add an index for order search",
      turn_count: 4,
    },
    "private/.fermi/settings.json": { context_budget_percent: 60, theme_mode: "dark" },
    "project/.fermi/settings.json": {
      permission_mode: "read_only",
      diff_display: "full",
      mcp_servers: {
        github: { disabled: true },
        postgres: {
          command: "npx",
          args: ["-y", "@modelcontextprotocol/server-postgres", "postgresql://localhost/shop"],
        },
      },
    },
    "project/.fermi/skills/migrate/SKILL.md": skill("migrate", "Writes and checks a database migration."),
  });
  home.known(home.project, "2026-12-01T12:00:00.000Z");
  addProjects(home, 6);
  return home;
}

/** The same, after a few changes and an undo by the command line. */
export function typicalHomeWithHistory(): Home {
  const home = typicalHome();
  for (const args of [
    ["set", "copy_on_select", "true"],
    ["set", "context_budget_percent", "55", "--layer", "project", "--project", home.project],
    ["set", "thinking_level", '"high"'],
    ["undo"],
  ]) {
    const { status, stderr } = home.cli(args);
    if (status !== 0) throw new Error(stderr);
  }
  return home;
}

function addProjects(home: Home, count: number): void {
  for (let index = 0; index < count; index++) {
    const project = join(home.home, "code", name(index));
    const isGone = index % 50 === 4;
    if (!isGone) mkdirSync(project, { recursive: true });
    home.known(project, new Date(1780000000000 - index * 3.6e6).toISOString());
    if (index % 3 === 0)
      home.write({
        [join(home.store(project), ".fermi/settings.json")]: { context_budget_percent: 40 + (index % 50) },
      });
    if (index % 4 === 1 && !isGone)
      home.write({
        [join(project, ".fermi/settings.json")]: {
          permission_mode: index % 8 === 1 ? "yolo" : "read_only",
          theme_mode: "light",
        },
      });
  }
}

/** At scale 1: 500 projects, 1,000 skills, 200 MCP servers and 2,000 rules. */
export function largeHome(scale = 1): Home {
  const home = typicalHome();
  const settings = home.json(SETTINGS);
  const files: Files = {};
  for (const index of times(200 * scale, Number)) {
    settings.mcp_servers[name(index)] = {
      command: "npx",
      args: ["-y", `@example/${name(index)}`],
      env: { REGION: word(index), API_TOKEN: "${GITHUB_TOKEN}" },
    };
  }
  for (const index of times(1000 * scale, Number)) {
    const description = `Use when the user asks about ${word(index)} or ${word(index + 5)}, and wants it done the way that the team does it.`;
    files[`~/.fermi/skills/${name(index)}/SKILL.md`] = skill(
      name(index),
      description,
      times(30, (line) => `${line + 1}. Check the ${word(line)} first.`).join("\n"),
    );
  }
  const rules = times(2000 * scale, (index) =>
    rule(`g_${index.toString(16).padStart(8, "0")}`, index % 9 ? "allow" : "deny", `npm ${name(index)}`),
  );
  home.write({
    ...files,
    [SETTINGS]: settings,
    "~/.fermi/permissions.json": { version: 1, rules },
    "project/.fermi/settings.json": { thinking_level: "high" },
  });
  addProjects(home, 500 * scale);
  return home;
}
