import type { FileRef } from "#/bindings";
import { call } from "#/lib/api";
import { app } from "#/lib/app.svelte";
import { fileName } from "#/lib/words.svelte";

export function openSetup(file: FileRef | null): void {
  if (!file) return;
  const name = fileName(file.path);
  app.overlay = { kind: "checklist", name, source: { from: "file", id: file.id, passphrase: null } };
}

export const pickSetup = async (): Promise<void> => openSetup(await call("pick", { what: "file" }));
