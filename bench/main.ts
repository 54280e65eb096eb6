// Prints the tables of docs/performance.md. Name parts to run only those: startup, sizes, window, profiles, cli, costly, answer, setup.
import { readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { standInFermi } from "../tests/support/fermi.ts";
import { BINARY, Home, ROOT, TARGET } from "../tests/support/home.ts";
import { largeHome, typicalHome } from "../tests/support/homes.ts";
import { actions } from "./actions.ts";
import { commands } from "./commands.ts";
import { costlyInputs } from "./costly.ts";
import { firstAnswer } from "./first-answer.ts";
import { profiles } from "./profiles.ts";
import { claudeSetup, savedSetup } from "./setup.ts";
import { type Start, start } from "./startup.ts";
import { median, table } from "./statistics.ts";

const BARE = join(TARGET, "release/examples/bare-window");
/** Another settings app to start beside ours, on an empty home of its own. */
const PEER = process.env.BENCH_PEER;
const RUNS = 15;
const wants = (part: string): boolean => process.argv.length <= 2 || process.argv.includes(part);
const homes = { "Typical home": typicalHome(), "Large home": largeHome(), "10 × large": largeHome(10) };
for (const home of Object.values(homes)) standInFermi(home);
const [withoutFermi, peersHome] = [typicalHome(), new Home({})];

async function startup(): Promise<void> {
  const subjects: [string, () => Promise<Start>][] = [
    ["Bare window", () => start(BARE, [], homes["Typical home"])],
    ...Object.entries({ ...homes, "Typical, no Fermi": withoutFermi }).map(
      ([name, home]): [string, () => Promise<Start>] => [name, () => start(BINARY, [home.project], home)],
    ),
  ];
  if (PEER) subjects.push([basename(PEER), () => start(PEER, [], peersHome)]);
  const runs: Record<string, Start[]> = {};
  // The first round only warms the caches.
  for (let round = 0; round <= RUNS; round++) {
    for (const [name, measure] of subjects)
      (runs[name] ??= []).push(...[await measure()].filter(() => round > 0));
  }
  const middle = (name: string, figure: keyof Start): number =>
    median(runs[name]?.map((run) => run[figure]) ?? []);
  const summary = (name: string): Record<string, number | string> => ({
    "First content (ms)": middle(name, "first"),
    "Settled (ms)": middle(name, "settled"),
    "Settled, against bare": `${(middle(name, "settled") / middle("Bare window", "settled")).toFixed(2)}×`,
    "Memory (PSS, MiB)": middle(name, "memory"),
    "Idle CPU (%)": middle(name, "idle"),
  });
  table("Start-up", Object.fromEntries(subjects.map(([name]) => [name, summary(name)])));
}

function sizes(): void {
  const assets = join(ROOT, "ui/dist/assets");
  const kilobytes = (start: string): number =>
    statSync(join(assets, readdirSync(assets).find((name) => name.startsWith(start)) ?? "")).size / 1e3;
  const megabytes = (file: string): string => (statSync(file).size / 1e6).toFixed(1);
  table("Size", {
    "Bare window": { "Binary (MB)": megabytes(BARE) },
    "Fermi Settings": {
      "Binary (MB)": megabytes(BINARY),
      "JavaScript before first paint (kB)": kilobytes("index-"),
      "JavaScript after it (kB)": kilobytes("later-"),
      "JavaScript when an editor opens (kB)": kilobytes("codemirror-"),
    },
  });
}

async function forEachHome(
  title: string,
  measure: (home: Home) => Promise<Record<string, number>> | Record<string, number>,
): Promise<void> {
  const results: Record<string, Record<string, number>> = {};
  for (const [name, home] of Object.entries(homes)) results[name] = await measure(home);
  table(title, results);
}

try {
  if (wants("startup")) await startup();
  if (wants("sizes")) sizes();
  if (wants("window")) await forEachHome("In the window (ms)", actions);
  if (wants("profiles")) await forEachHome("Profiles (ms)", profiles);
  if (wants("cli")) await forEachHome("Command (ms)", commands);
  if (wants("costly")) table("Costly input", costlyInputs());
  if (wants("setup"))
    table("Moving a setup (ms)", { "Claude Code": claudeSetup(), "Saved setup": savedSetup() });
  if (wants("answer")) table("First answer", await firstAnswer());
} finally {
  for (const home of [...Object.values(homes), withoutFermi, peersHome]) home.remove();
}
