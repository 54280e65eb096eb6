// Exporting a setup with 1,000 skills, and importing it on a computer that has nothing. The target is 3 s for each.
// And bringing in as much from Claude Code.
import { readdirSync } from "node:fs";
import { Home, ready, skill } from "../tests/support/home.ts";
import { median } from "./statistics.ts";

const SKILLS = 1000;
const ROUNDS = 5;

function timed(home: Home, args: string[]): number {
  const began = performance.now();
  const { status, stderr } = home.cli(args);
  if (status !== 0) throw new Error(`${args[0]} failed: ${stderr}`);
  return performance.now() - began;
}

export function savedSetup(): Record<string, number> {
  const old = new Home(ready());
  const body = "Read the change, run the tests, and say what you found.\n".repeat(60);
  for (let index = 0; index < SKILLS; index++) {
    old.write({ [`~/.fermi/skills/skill-${index}/SKILL.md`]: skill(`skill-${index}`, "Reviews.", body) });
  }
  const file = old.path("~/setup.json");
  const rounds = Array.from({ length: ROUNDS }, () => {
    const fresh = new Home();
    const times = [timed(old, ["export", file]), ...[1, 2].map(() => timed(fresh, ["import", file]))];
    const arrived = readdirSync(fresh.path("~/.fermi/skills")).length;
    fresh.remove();
    if (arrived !== SKILLS) throw new Error(`${arrived} skills arrived`);
    return times;
  });
  old.remove();
  const middle = (step: number): number => median(rounds.map((times) => times[step] ?? NaN));
  return { export: middle(0), import: middle(1), "import again": middle(2) };
}

/** The skills, 200 commands, 100 agents, 200 rules, and 50 trusted projects with a memory and a server each. */
function claudeUser(): Home {
  const home = new Home(ready());
  const each = <T>(count: number, make: (index: number) => T): T[] =>
    Array.from({ length: count }, (_, n) => make(n));
  const projects = each(50, (n) => `~/code/app-${n}`);
  home.write({
    ...Object.fromEntries([
      ...each(SKILLS, (n) => [`~/.claude/skills/skill-${n}/SKILL.md`, skill(`skill-${n}`)]),
      ...each(200, (n) => [`~/.claude/commands/command-${n}.md`, "Fix $ARGUMENTS, and run the tests.\n"]),
      ...each(100, (n) => [`~/.claude/agents/agent-${n}.md`, skill(`agent-${n}`)]),
      ...projects.map((project) => [`${project}/CLAUDE.md`, `Notes on ${project}.\n`]),
      ...projects.map((project) => [`${project}/.mcp.json`, { mcpServers: { db: { command: "sh" } } }]),
    ]),
    "~/.claude/settings.json": { permissions: { allow: each(200, (n) => `Bash(tool-${n}:*)`) } },
    "~/.claude.json": {
      projects: Object.fromEntries(
        projects.map((project) => [home.path(project), { hasTrustDialogAccepted: true }]),
      ),
    },
  });
  return home;
}

export function claudeSetup(): Record<string, number> {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const home = claudeUser();
    const times = [1, 2].map(() => timed(home, ["import", "claude-code"]));
    const hasArrived = home.exists("~/code/app-49/AGENTS.md") && home.exists("~/.fermi/skills/command-199");
    home.remove();
    if (!hasArrived) throw new Error("the import fell short");
    return times;
  });
  const middle = (step: number): number => median(rounds.map((times) => times[step] ?? NaN));
  return { import: middle(0), "import again": middle(1) };
}
