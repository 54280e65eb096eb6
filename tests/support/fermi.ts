// A Fermi for tests: a stand-in, or the real release where `FERMI_RELEASE` names its archive.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Home } from "./home.ts";

export const REAL_RELEASE = process.env.FERMI_RELEASE;
const STAND_IN = readFileSync(new URL("stand-in-fermi.js", import.meta.url), "utf8");

/** Writes the stand-in to `folder`, which is where Fermi is installed unless another is given. */
export function standInFermi(home: Home, folder = home.path("~/.fermi/bin")): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "fermi"), `#!${process.execPath}\n${STAND_IN}`, { mode: 0o755 });
}

/** The bytes of a release's archive. */
export function release(home: Home): Buffer {
  if (REAL_RELEASE) return readFileSync(REAL_RELEASE);
  const folder = join(home.root, "release");
  standInFermi(home, folder);
  return execFileSync("tar", ["-cz", "-C", folder, "."]);
}
