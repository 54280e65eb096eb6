import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readdirSync } from "node:fs";
import { until } from "../support/desktop.ts";
import { release } from "../support/fermi.ts";
import { type Home, ready } from "../support/home.ts";
import { ARCHIVE, checksumOf, redirect, RELEASES, serveRelease, STORED } from "../support/releases.ts";
import { scenario } from "../support/scenario.ts";
import type { Route } from "../support/services.ts";

const OLD = "echo 0.3.1";
const installOld = (home: Home): string => home.program("fermi", OLD, home.path("~/.fermi/bin"));
const version = (home: Home): string =>
  execFileSync(home.path("~/.fermi/bin/fermi"), ["--version"], { env: home.env, cwd: home.bin }).toString();
/** A debug build hashes and unpacks the real archive slowly. */
const INSTALL = 120_000;

scenario(
  "Fermi is installed from its release, and nothing goes out before the click",
  { files: ready(), before: serveRelease },
  async ({ window, home, services }) => {
    await window.go("about");
    await window.sees("Fermi was not found");
    assert.equal(services.seen.length, 0);
    await window.click("Install Fermi");
    await window.sees(
      "Fermi 0.3.15 is installed in ~/.fermi/bin. Its SHA-256 checksum matches.",
      undefined,
      INSTALL,
    );
    assert.equal(version(home), "0.3.15\n");
    assert.deepEqual(readdirSync(home.path("~/.fermi")).sort(), [".env", "bin", "settings.json"]);
    assert.equal(home.exists("~/.profile"), false);
    await window.click("Check for updates");
    await window.sees("Fermi is up to date");
  },
);

scenario(
  "an update is offered only when GitHub names one, and a Fermi elsewhere is left alone",
  { files: ready(), before: (home) => home.program("fermi", OLD) },
  async ({ window, home, services }) => {
    await window.go("about");
    await window.sees(/Fermi 0.3.1\s[^]*installed another way/);
    services.routes[`${RELEASES}/latest/download/${ARCHIVE}`] = () => [503, {}];
    await window.click("Check for updates");
    await window.sees("HTTP 503");
    services.routes[`${RELEASES}/latest/download/${ARCHIVE}`] = () => [200, "<p>Sign in to this network</p>"];
    await window.click("Check for updates");
    await window.sees("did not say which release is the latest");

    serveRelease(home, services);
    await window.click("Check for updates");
    await window.sees("Fermi 0.3.15 is available");
    await window.click("Update");
    await window.sees(`starts another copy, ${home.bin}/fermi`, undefined, INSTALL);
    assert.equal(version(home), "0.3.15\n");
    assert.match(home.read(`${home.bin}/fermi`), /echo 0\.3\.1\n/);
  },
);

scenario(
  "a download that goes wrong, or is stopped, leaves the old Fermi as it was",
  { files: ready(), before: installOld },
  async ({ window, home, services }) => {
    const bytes = randomBytes(200_000);
    const half: Route = (_, response) =>
      void response.writeHead(200, { "content-length": bytes.length }).write(bytes.subarray(0, 100_000));
    const cut: Route = (_, response) => {
      half(_, response);
      setTimeout(() => response.destroy(), 300);
      return undefined;
    };
    const faults: [string, Route, string][] = [
      [STORED, () => [200, randomBytes(200_000)], "install.wrong_checksum"],
      [STORED, () => [200, bytes], "install.damaged"],
      [STORED, () => [404, {}], "install.not_published"],
      [STORED, redirect(`${services.url}/plain`), "install.bad_redirect"],
      [STORED, redirect(`https://${STORED}`), "install.bad_redirect"],
      [STORED, cut, "error.download_cut"],
      [STORED, () => undefined, "error.timeout"],
      [`${STORED}.sha256`, () => [404, {}], "install.no_checksum"],
      [`${STORED}.sha256`, () => [200, "<html>"], "install.no_checksum"],
    ];
    const isUntouched = (): boolean =>
      readdirSync(home.path("~/.fermi")).length === 3 && version(home) === "0.3.1\n";
    for (const [address, route, code] of faults) {
      serveRelease(home, services, bytes);
      services.routes[address] = route;
      assert.equal((await window.call("install_fermi", { file: null })).error.key, code);
      assert.ok(isUntouched(), code);
    }
    assert.ok(!services.seen.some(({ address }) => address === "plain"));

    serveRelease(home, services, bytes);
    services.routes[STORED] = half;
    await window.go("about");
    await window.click("Actions for Fermi");
    await window.click("Reinstall");
    await window.sees(/Downloading Fermi[^]*\/ 0\.2 MB/);
    assert.match(
      home.cli(["install-fermi", home.path("~/.fermi/settings.json")]).stderr,
      /already being installed/,
    );
    await window.click("Stop");
    await until(isUntouched);
  },
);

scenario(
  "where GitHub is unreachable, Fermi is installed from a file",
  {},
  async ({ window, home, services }) => {
    const bytes = release(home);
    home.write({ [`~/${ARCHIVE}`]: bytes, [`~/${ARCHIVE}.sha256`]: checksumOf(bytes) });
    services.routes[`${RELEASES}/latest/download/${ARCHIVE}`] = (_, response) => void response.destroy();
    await window.go("about");
    await window.click("Install Fermi");
    await window.sees("could not be reached");
    assert.equal(home.exists("~/.fermi"), false);
    await window.click(`${ARCHIVE}.sha256`);
    await until(() => home.opened()[0] === `https://${RELEASES}/latest/download/${ARCHIVE}.sha256`);
    await window.click("Install from a file");
    await window.pickInDialog(home.path(`~/${ARCHIVE}`));
    await window.sees("checksum matches", undefined, INSTALL);
    assert.equal(version(home), "0.3.15\n");
  },
);
