import type { Override } from "#/bindings";
import { say, showsDetails, t } from "#/lib/words.svelte";

/** A server that is on is described by its command line or address. */
export const isServer = (key: string, { shown }: Override): boolean =>
  key.startsWith("mcp_servers.") && shown.key === "word.verbatim";

export function describe(key: string, own: Override): string {
  const value = isServer(key, own) && !showsDetails() ? t("compare.own_server") : say(own.shown);
  return own.version ? `${value} · ${t("compare.version", { number: own.version })}` : value;
}
