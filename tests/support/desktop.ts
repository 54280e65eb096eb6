// A private display and session bus, so that windows never meet each other or the user's desktop.
import { type ChildProcess, spawn, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";

export { sleep };

/** Waits for `probe` to give something truthy. An error only means "not yet". */
export async function until<T>(
  probe: () => T | Promise<T>,
  what = String(probe),
  patience = 10_000,
): Promise<NonNullable<T>> {
  const deadline = Date.now() + patience;
  for (let last: unknown; ; await sleep(20)) {
    try {
      const found = await probe();
      if (found) return found;
    } catch (error) {
      last = error;
    }
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}${last ? `: ${last}` : ""}`);
  }
}

const firstLine = async (stream: unknown): Promise<string> =>
  String((await once(stream as Readable, "data"))[0]).trim();

export class Desktop {
  /** Also holds the display's frame buffer. */
  readonly folder = mkdtempSync(join(tmpdir(), "desktop-"));
  readonly env: Record<string, string> = { XDG_RUNTIME_DIR: this.folder, NO_AT_BRIDGE: "1" };
  readonly #started: ChildProcess[] = [];

  static async start(size = "1280x800"): Promise<Desktop> {
    const desktop = new Desktop();
    const { folder, env } = desktop;
    // No services are activated, so there is a keychain only where a test starts one.
    const policy =
      '<policy context="default"><allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/><allow own="*"/></policy>';
    writeFileSync(
      join(folder, "bus.conf"),
      `<busconfig><type>session</type><listen>unix:tmpdir=${folder}</listen>${policy}</busconfig>`,
    );
    const screen = [
      "-screen",
      "0",
      `${size}x24`,
      "-fbdir",
      folder,
      "-nocursor",
      "-noreset",
      "-nolisten",
      "tcp",
    ];
    const display = desktop.run("Xvfb", ["-displayfd", "1", ...screen], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    const bus = desktop.run(
      "dbus-daemon",
      [`--config-file=${folder}/bus.conf`, "--nofork", "--print-address"],
      { stdio: ["ignore", "pipe", "ignore"] },
    );
    const [number, address] = await Promise.all([firstLine(display.stdout), firstLine(bus.stdout)]);
    Object.assign(env, { DISPLAY: `:${number}`, DBUS_SESSION_BUS_ADDRESS: address });
    return desktop;
  }

  /** Starts a program in a process group of its own, which `stop` ends. */
  run(program: string, args: string[], options: SpawnOptions = {}): ChildProcess {
    const child = spawn(program, args, {
      stdio: "ignore",
      detached: true,
      ...options,
      env: { ...(options.env ?? process.env), ...this.env },
    });
    this.#started.push(child);
    return child;
  }

  async stop(): Promise<void> {
    for (const child of this.#started.toReversed()) {
      const ended = child.exitCode === null && child.signalCode === null ? once(child, "exit") : undefined;
      try {
        if (child.pid) process.kill(-child.pid, child.spawnfile === "Xvfb" ? "SIGTERM" : "SIGKILL");
      } catch {
        // It has ended by itself.
      }
      await ended;
    }
    rmSync(this.folder, { recursive: true, force: true });
  }
}
