import type { Outcome } from "#/bindings";
import { call } from "#/lib/api";
import { feedback, perform } from "#/lib/changes.svelte";

const MOST_NOTES = 2;

/** With no projects to apply it `to`, it goes to All projects. */
export async function applyProfile(id: number, to: string[] | null, shared = false): Promise<boolean> {
  const outcomes: Outcome[] = [];
  const isDone = await perform(async (consent) => {
    const outcome = await call("apply_profile", { id, to, shared, consent });
    outcomes.push(outcome);
    return outcome;
  });
  const last = outcomes.at(-1);
  if (last?.status === "saved") {
    // The toast leads with the profile, not with the open project, and does not repeat the question.
    const notes = outcomes.length > 1 ? [] : last.notes.slice(0, MOST_NOTES);
    feedback.toast = { outcome: { ...last, differences: [], results: [], notes } };
  } else if (last?.status === "unchanged" && last.notes[0]) {
    // "Nothing needed changing" would hide what still differs. As an error, it stays until it has been read.
    feedback.toast = { error: { key: "profiles.nothing_changed", args: { cause: last.notes[0] } } };
  }
  return isDone;
}
