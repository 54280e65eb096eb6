// Each command of the CLI, from exec to exit.
import { type Home, KEY } from "../tests/support/home.ts";
import { median } from "./statistics.ts";

const ROUNDS = 9;

export function commands(home: Home): Record<string, number> {
  const times: Record<string, number[]> = {};

  function time(name: string, args: string[], input?: string): void {
    const began = performance.now();
    const { status, stderr } = home.cli([...args, "--project", home.project], input);
    (times[name] ??= []).push(performance.now() - began);
    if (status !== 0) throw new Error(`${name} failed: ${stderr}`);
  }

  for (let round = 0; round < ROUNDS; round++) {
    home.write({
      "~/servers.json": { mcpServers: { [`added-${round}`]: { command: "npx", args: ["-y", "added"] } } },
    });
    time("--version (starting the process)", ["--version"]);
    time("inspect --json (loading the home)", ["inspect", "--json"]);
    time("set", ["set", "accent_color", `"#00000${round}"`]);
    time("unset", ["unset", "accent_color"]);
    // These bear on how Fermi starts and on what it may do, so the guards look at every known project.
    time("set the level (checking each project)", [
      "set",
      "thinking_level",
      round % 2 ? '"low"' : '"medium"',
    ]);
    time("set the mode (checking each project)", [
      "set",
      "permission_mode",
      round % 2 ? '"reversible"' : '"yolo"',
    ]);
    time("set-key", ["set-key", "openai"], `${KEY}${round}`);
    time("import-mcp", ["import-mcp", home.path("~/servers.json")]);
    time("undo", ["undo"]);
    home.write({ "private/.fermi/settings.json": '{ "theme_mode": "Dark", }' });
    time("fix (two repairs)", ["fix"]);
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
}
