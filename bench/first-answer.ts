// Installing Fermi from a file, and a test message that a stand-in model answers at once.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { answering } from "../tests/support/answers.ts";
import { release } from "../tests/support/fermi.ts";
import { BINARY, Home, SETTINGS } from "../tests/support/home.ts";
import { Services } from "../tests/support/services.ts";
import { median } from "./statistics.ts";

const ROUNDS = 3;

export async function firstAnswer(): Promise<Record<string, Record<string, number>>> {
  const [home, services] = [new Home(), await Services.start()];
  const models = [{ id: "model", context_length: 128_000 }];
  services.routes["own/chat/completions"] = answering("chat");
  home.write({
    "~/fermi.tar.gz": release(home),
    [SETTINGS]: { providers: { own: { base_url: `${services.url}/own`, models } } },
  });

  async function time(...args: string[]): Promise<number> {
    const times = [];
    for (let round = 0; round < ROUNDS; round++) {
      const began = performance.now();
      await promisify(execFile)(BINARY, args, { env: home.env });
      times.push(performance.now() - began);
    }
    return median(times);
  }

  try {
    const install = await time("install-fermi", home.path("~/fermi.tar.gz"));
    return { "Time (ms)": { "install-fermi from a file": install, try: await time("try") } };
  } finally {
    services.stop();
    home.remove();
  }
}
