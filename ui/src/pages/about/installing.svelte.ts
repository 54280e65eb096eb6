import type { Receipt } from "#/bindings";
import { call } from "#/lib/api";
import { app } from "#/lib/app.svelte";
import { feedback } from "#/lib/changes.svelte";
import { lastingJob } from "#/lib/loading.svelte";

/** An install or an update. It runs on while the user is on other pages. */
export const installing = lastingJob<Receipt>("install_fermi");

/** Installs the latest release, or an archive that the user picks. Resolves to whether Fermi was installed. */
export async function installFermi(fromFile = false): Promise<boolean> {
  if (installing.running) return false;
  const file = fromFile ? await call("pick", { what: "file" }) : null;
  if (fromFile && !file) return false;
  const receipt = await installing.run(async (control) => {
    const received = await call("install_fermi", { file: file?.id ?? null }, control);
    await app.refresh();
    return received;
  });
  // About shows the receipt. Elsewhere, a file that went unchecked must not pass in silence.
  if (receipt && fromFile && app.page !== "about") {
    const { summary, checksum } = receipt;
    feedback.toast = { message: { key: "install.receipt", args: { summary, checksum } } };
  }
  return receipt !== undefined;
}
