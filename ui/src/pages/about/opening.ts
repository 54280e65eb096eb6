import type { Opening } from "#/bindings";
import { call } from "#/lib/api";
import { app } from "#/lib/app.svelte";
import { feedback, reporting } from "#/lib/changes.svelte";

let isBusy = false;

/** Resolves to whether it opened. If the core has a question or a command to copy instead, a dialog shows that. */
export async function tryOpening(
  opening: Opening,
  folder: string | null,
  agreed: string | null,
): Promise<boolean> {
  const opened = await call("open_fermi", { opening, folder, agreed });
  if (opened.result === "started") feedback.toast = { message: { key: "open.started", args: {} } };
  else app.overlay = { kind: "opening", opening, folder, opened };
  return opened.result === "started";
}

/** Opens Fermi in the open project, or else in a folder that the user picks. */
export async function openFermi(opening: Opening): Promise<void> {
  if (isBusy) return;
  isBusy = true;
  const picked = app.frame.project ? null : await reporting(call("pick", { what: "folder" }));
  if (picked || app.frame.project) await reporting(tryOpening(opening, picked?.id ?? null, null));
  isBusy = false;
}
