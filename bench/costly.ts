// Inputs that are small on disk and could be costly to read or repair.
import { type Files, Home, SETTINGS, ready, skill } from "../tests/support/home.ts";
import { median } from "./statistics.ts";

const ROUNDS = 3;
const REPAIRS = 1000;

const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));
const many = (count: number, make: (index: number) => [string, Files[string]]): Files =>
  Object.fromEntries(times(count, make));

const nestedAliases = times(9, (level) =>
  level === 0 ? "a0: &a0 [x, x]" : `a${level}: &a${level} [${times(9, () => `*a${level - 1}`).join(",")}]`,
).join("\n");

const INPUTS: Record<string, [command: "fix" | "inspect" | "compare", files: () => Files]> = {
  "Fix all: 1,000 skills": [
    "fix",
    () => many(REPAIRS, (n) => [`~/.fermi/skills/s${n}/SKILL.md`, skill(`s${n}`, "Use when: asked")]),
  ],
  "Fix all: 1,000 hooks": [
    "fix",
    () => many(REPAIRS, (n) => [`~/.fermi/hooks/h${n}/hook.json`, { event: "Stop", command: "true" }]),
  ],
  "Fix all: 1,000 servers in one file": [
    "fix",
    () => ready({ mcp_servers: many(REPAIRS, (n) => [`s${n}`, { url: `http://127.0.0.1:9/${n}/sse` }]) }),
  ],
  "Fix all: 1,000 tokens to move to .env": [
    "fix",
    () =>
      ready({
        mcp_servers: many(REPAIRS, (n) => [
          `s${n}`,
          { command: "sh", env: { TOKEN: `t0ken-${n}-9f8e7d6c` } },
        ]),
      }),
  ],
  "Fix all: 1,000 lines of .env": [
    "fix",
    () => ({ "~/.fermi/.env": times(REPAIRS, (n) => `export NAME_${n}=${n}\n`).join("") }),
  ],
  "32 variables, each twice the last": [
    "inspect",
    () => ({ "project/.env": `A0=xx\n${times(32, (n) => `A${n + 1}=\${A${n}}\${A${n}}\n`).join("")}` }),
  ],
  "24 skills with nested YAML aliases": [
    "inspect",
    () => many(24, (n) => [`project/.fermi/skills/s${n}/SKILL.md`, skill(`s${n}`, `x\n${nestedAliases}`)]),
  ],
  "A 50 kB argument of a=a=…": [
    "inspect",
    () => ready({ mcp_servers: { a: { command: "sh", args: ["a=".repeat(25_000)] } } }),
  ],
  "5,000 duplicate keys": [
    "inspect",
    () => ({ [SETTINGS]: `{${times(5000, () => '"theme_mode": "dark"').join(",\n")}}` }),
  ],
  "3,000 skills and 3,000 stale disabled names": [
    "inspect",
    () => ({
      ...ready({ disabled_skills: times(3000, (n) => `gone-${n}`) }),
      ...many(3000, (n) => [`~/.fermi/skills/s${n}/SKILL.md`, skill(`s${n}`)]),
    }),
  ],
  "3,000 skills that a project switches off": [
    "compare",
    () => ({
      "project/.fermi/settings.json": { disabled_skills: times(3000, (n) => `s${n}`) },
      ...many(3000, (n) => [`~/.fermi/skills/s${n}/SKILL.md`, skill(`s${n}`)]),
    }),
  ],
  "An 8 MB value in .env": ["inspect", () => ({ "~/.fermi/.env": `API_TOKEN=${"x9".repeat(4e6)}\n` })],
};

function timeOnce(command: string, files: Files): number {
  const home = new Home({ ...ready(), ...files });
  try {
    const began = performance.now();
    const { status, stdout, stderr } = home.cli([command, "--project", home.project]);
    const time = performance.now() - began;
    const isDone = command === "fix" ? /Repaired 1\d{3} problems/.test(stdout) : status === 0 || status === 1;
    if (!isDone) throw new Error(`${command} fell short: ${stdout.slice(0, 200)}${stderr}`);
    return time;
  } finally {
    home.remove();
  }
}

export function costlyInputs(): Record<string, Record<string, number>> {
  const rows = Object.entries(INPUTS).map(([name, [command, files]]) => [
    name,
    median(times(ROUNDS, () => timeOnce(command, files()))),
  ]);
  return { "Time (ms)": Object.fromEntries(rows) };
}
