import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { test } from "node:test";
import { type Files, Home } from "./home.ts";
import { Services } from "./services.ts";
import { type Options, Window } from "./window.ts";

export interface Stage {
  window: Window;
  home: Home;
  services: Services;
}

interface Setup extends Options {
  files?: Files;
  home?: () => Home;
  before?: (home: Home, services: Services) => unknown;
  /** The test asks to see a secret, or keeps one in a settings file. */
  showsSecrets?: boolean;
}

/**
 * A test in a window of its own. Every secret in these tests has the word "marker" in it, and each
 * test also fails if one reached the web view, a log, or any file but Fermi's two for secrets.
 */
export function scenario(name: string, setup: Setup, play: (stage: Stage) => Promise<void>): void {
  void test(name, { timeout: 240_000 }, async () => {
    const [home, services] = [setup.home?.() ?? new Home(setup.files), await Services.start()];
    let window: Window | undefined;
    try {
      await setup.before?.(home, services);
      window = await Window.open(home, {
        ...setup,
        env: { FERMI_SETTINGS_DETOUR: services.url, ...setup.env },
      });
      await play({ window, home, services });
      if (window.hasEnded) return;
      assert.deepEqual(await window.run("return driven.failures"), []);
      const received: string[] = await window.run("return driven.received");
      assert.ok(received.length > 1, "the window's traffic was recorded");
      assert.doesNotMatch(window.log, /marker/);
      if (setup.showsSecrets) return;
      assert.deepEqual(received.join("\n").match(/.{0,80}marker.{0,40}/g), null);
      assert.deepEqual(
        home.holding("marker").filter((file) => !/(\.env|oauth\.json|\.profile)$|keyrings/.test(file)),
        [],
      );
    } catch (error) {
      const folder = process.env.FAILURE_SCREENSHOTS;
      if (folder) mkdirSync(folder, { recursive: true });
      if (folder)
        await window
          ?.screenshot(`${folder}/${name.slice(0, 30).replace(/\W+/g, "-")}.png`)
          .catch(() => undefined);
      throw error;
    } finally {
      await window?.close();
      services.stop();
      home.remove();
    }
  });
}
