// Which errors a proxy may cause or cure.
import type { Text } from "#/bindings";
import type { MessageKey } from "./messages";

const OF_NETWORK = new Set<MessageKey>([
  "error.bad_proxy",
  "error.bad_reply",
  "error.proxy_login",
  "error.proxy_refused",
  "error.proxy_script",
  "error.proxy_socks",
  "error.proxy_unreachable",
  "error.region_blocked",
  "error.timeout",
  "error.unreachable",
]);

/** Also where such an error is the cause inside another message. */
export const isNetworkError = ({ key, args }: Text): boolean =>
  OF_NETWORK.has(key) || Object.values(args).some((arg) => typeof arg === "object" && isNetworkError(arg));

/** The context that the proxy's dialog sets, where a link to it would lead nowhere. */
export const IN_PROXY_DIALOG = Symbol();
