import type { Text } from "#/bindings";
import { call } from "#/lib/api";
import { feedback, perform } from "#/lib/changes.svelte";

/** With no projects to apply it `to`, it goes to All projects. */
export async function applyProfile(id: number, to: string[] | null, shared = false): Promise<boolean> {
  let reason: Text | undefined;
  const isDone = await perform(async (consent) => {
    const outcome = await call("apply_profile", { id, to, shared, consent });
    if (outcome.status === "unchanged") reason = outcome.notes[0];
    return outcome;
  });
  // "Nothing needed changing" would hide what still differs. As an error, it stays until it has been read.
  if (reason) feedback.toast = { error: { key: "profiles.nothing_changed", args: { cause: reason } } };
  return isDone;
}
