// Exporting a setup with 1,000 skills, and importing it on a computer that has nothing. The target is 3 s for each.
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
