// A real keychain on the test's own session bus, with its files in the test's home.
import { spawnSync } from "node:child_process";
import { type Desktop, until } from "./desktop.ts";
import type { Home } from "./home.ts";

export async function startKeychain(desktop: Desktop, home: Home): Promise<void> {
  const daemon = desktop.run("gnome-keyring-daemon", ["--foreground", "--unlock", "--components=secrets"], {
    env: home.env,
    stdio: ["pipe", "ignore", "ignore"],
  });
  daemon.stdin?.end("password");
  await until(() => ask(desktop, "ReadAlias", "string:default").includes("login"), "the keychain");
}

export function lockKeychain(desktop: Desktop): void {
  ask(desktop, "Lock", "array:objpath:/org/freedesktop/secrets/collection/login");
}

function ask(desktop: Desktop, method: string, argument: string): string {
  const service = [
    "--session",
    "--print-reply",
    "--dest=org.freedesktop.secrets",
    "/org/freedesktop/secrets",
  ];
  return spawnSync("dbus-send", [...service, `org.freedesktop.Secret.Service.${method}`, argument], {
    env: { PATH: process.env.PATH, ...desktop.env },
    encoding: "utf8",
  }).stdout;
}
