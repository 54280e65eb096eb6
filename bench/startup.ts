// From exec to pixels, seen from outside through the display's frame buffer.
import { closeSync, openSync, readdirSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { Desktop, sleep } from "../tests/support/desktop.ts";
import type { Home } from "../tests/support/home.ts";

const ROW_STEP = 6;
const QUIET_MS = 1000;
const IDLE_MS = 3000;
const TICKS_PER_SECOND = 100;

export interface Start {
  first: number;
  settled: number;
  memory: number;
  idle: number;
}

/** Reads every few rows of an XWD file. */
function camera(file: number): () => Buffer[] {
  const header = Buffer.alloc(100);
  readSync(file, header, 0, 100, 0);
  const field = (index: number): number => header.readUInt32BE(index * 4);
  const [start, height, stride] = [field(0) + field(19) * 12, field(5), field(12)];
  return () =>
    Array.from({ length: Math.floor(height / ROW_STEP) }, (_, index) => {
      const row = Buffer.allocUnsafeSlow(stride);
      readSync(file, row, 0, stride, start + index * ROW_STEP * stride);
      return row;
    });
}

/** Text has many shades; an empty window has few. */
const hasContent = (rows: Buffer[]): boolean =>
  rows.filter((row) => new Set(new Uint32Array(row.buffer)).size >= 8).length >= 3;

/** Memory in MiB and processor ticks of a process and all that it started. */
function usage(session: number): { memory: number; ticks: number } {
  const total = { memory: 0, ticks: 0 };
  for (const pid of readdirSync("/proc").filter((name) => /^\d+$/.test(name))) {
    try {
      const fields =
        readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1)?.split(" ").map(Number) ?? [];
      if (fields[3] !== session) continue;
      total.ticks += (fields[11] ?? 0) + (fields[12] ?? 0);
      total.memory +=
        Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))?.[1]) / 1024;
    } catch {
      // It ended while we looked.
    }
  }
  return total;
}

export async function start(binary: string, args: string[], home: Home): Promise<Start> {
  const desktop = await Desktop.start();
  const file = openSync(join(desktop.folder, "Xvfb_screen0"), "r");
  try {
    const shoot = camera(file);
    await sleep(200);
    const frames = [{ time: 0, rows: shoot() }];
    const began = performance.now();
    const session = desktop.run(binary, args, { env: home.env }).pid ?? 0;
    for (let last = frames[0]; last; last = frames.at(-1)) {
      await sleep(5);
      const [time, rows, before] = [performance.now() - began, shoot(), last.rows];
      if (rows.some((row, index) => !row.equals(before[index] ?? row))) frames.push({ time, rows });
      else if (time - last.time > QUIET_MS && hasContent(rows)) break;
      if (time > 20_000) throw new Error(`${binary} showed nothing that stayed`);
    }
    const before = usage(session);
    await sleep(IDLE_MS);
    const { memory, ticks } = usage(session);
    const first = frames.find(({ rows }) => hasContent(rows))?.time ?? NaN;
    return {
      first,
      settled: frames.at(-1)?.time ?? NaN,
      memory,
      idle: (((ticks - before.ticks) / TICKS_PER_SECOND) * 1e5) / IDLE_MS,
    };
  } finally {
    closeSync(file);
    await desktop.stop();
  }
}
