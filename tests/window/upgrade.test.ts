// What 0.1.0 left in the keychain. tests/core/upgrade.rs and tests/cli/upgrade.rs have its files.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { ENV, ready } from "../support/home.ts";
import { startKeychain } from "../support/keychain.ts";
import { scenario } from "../support/scenario.ts";
import { named } from "../support/window.ts";

const KEYRING = readFileSync(new URL("../fixtures/version-1/login.keyring", import.meta.url));

scenario(
  "spare keys that 0.1.0 stored are listed, used, and kept beside a new one",
  { files: { ...ready(), "~/.local/share/keyrings/login.keyring": KEYRING }, prepare: startKeychain },
  async ({ window, home }) => {
    await window.go("providers");
    await window.menu("Anthropic", "Spare keys");
    await window.sees("In use", named("工作"));
    await window.click("Use this key", named("Previous key"));
    await window.sees("In use", named("Previous key"));
    assert.equal(home.read(ENV), "ANTHROPIC_API_KEY=sk-ant-marker1111111111111111-c3d4\n");

    const change = { do: "add", name: "New", pasted: "sk-ant-marker2222222222222222-e5f6" };
    await window.call("spares", { id: "anthropic", change });
    assert.deepEqual(await window.call("spares", { id: "anthropic" }), [
      { name: "Previous key", ending: "c3d4", in_use: true },
      { name: "工作", ending: "a1b2", in_use: false },
      { name: "New", ending: "e5f6", in_use: false },
    ]);
  },
);
