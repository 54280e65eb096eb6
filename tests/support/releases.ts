// Fermi's releases, as GitHub serves them.
import { createHash } from "node:crypto";
import { release } from "./fermi.ts";
import type { Home } from "./home.ts";
import type { Route, Services } from "./services.ts";

export const ARCHIVE = `fermi-${process.platform}-${process.arch}.tar.gz`;
export const RELEASES = "github.com/FelixRuiGao/Fermi/releases";
/** Where the bytes come from in the end. */
export const STORED = `release-assets.githubusercontent.com/${ARCHIVE}`;

export const checksumOf = (bytes: Buffer): string =>
  `${createHash("sha256").update(bytes).digest("hex")}  ${ARCHIVE}\n`;

export const redirect =
  (location: string): Route =>
  (_, response) =>
    void response.writeHead(302, { location }).end();

/** Serves the archive and its checksum through two redirects: to the tag, then to a signed address on another host. */
export function serveRelease(
  home: Home,
  services: Services,
  bytes = release(home),
  version = "0.3.15",
): void {
  for (const [ending, body] of Object.entries({ "": bytes, ".sha256": Buffer.from(checksumOf(bytes)) })) {
    const tagged = `${RELEASES}/download/v${version}/${ARCHIVE}${ending}`;
    services.routes[`${RELEASES}/latest/download/${ARCHIVE}${ending}`] = redirect(`https://${tagged}`);
    services.routes[tagged] = redirect(`https://${STORED}${ending}?sig=a%2Fb`);
    services.routes[STORED + ending] = ({ query }, response) =>
      query.get("sig") === "a/b"
        ? void response.writeHead(200, { "content-length": body.length }).end(body)
        : [403, {}];
  }
}
