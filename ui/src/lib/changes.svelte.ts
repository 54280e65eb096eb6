// Every change goes through here: the question first if there is one, then the toast with Undo.
import type { Change, Consent, Layer, Outcome, Problem, Text } from "#/bindings";
import { asText, call } from "./api";
import { app } from "./app.svelte";

/** `instead` is another layer that the change can go to, where it would count. */
type Subject = { proposal: Outcome; instead: Layer | null } | { clash: Text };
type Answer = boolean | Layer | "portable";

export type Question = Subject & { answer: (answer: Answer) => void };

class Feedback {
  saves = $state(0);
  /** How many changes are being planned or written. */
  working = $state(0);
  question = $state.raw<Question>();
  toast = $state.raw<{ outcome: Outcome } | { error: Text } | { message: Text }>();
}

export const feedback = new Feedback();

/** A question belongs to the project in which the change began, and is never put in another. */
async function ask(about: Subject, { project }: Consent): Promise<Answer> {
  if (project !== app.projectId) return false;
  const given = await new Promise<Answer>((answer) => (feedback.question = { ...about, answer }));
  feedback.question = undefined;
  return given;
}

export async function announce(outcome: Outcome): Promise<void> {
  await app.refresh();
  feedback.saves += 1;
  feedback.toast =
    outcome.status === "saved" ? { outcome } : { message: { key: "word.nothing_to_change", args: {} } };
}

/** Resolves to false if the user backed out, and rejects if the core refused. */
export async function perform(
  run: (consent: Consent) => Promise<Outcome>,
  overwrite = false,
  redirect?: (layer: Layer) => Promise<boolean>,
): Promise<boolean> {
  const consent: Consent = { project: app.projectId, question: null, overwrite };
  for (;;) {
    let outcome: Outcome;
    try {
      feedback.working += 1;
      outcome = await run(consent).finally(() => (feedback.working -= 1));
    } catch (error) {
      const clash = asText(error);
      const canOverwrite = clash.key === "error.clash" || clash.key === "error.undo_overlaps";
      if (consent.overwrite || !canOverwrite) throw error;
      if (!(await ask({ clash }, consent))) return false;
      consent.overwrite = true;
      continue;
    }
    if (outcome.status !== "proposed") {
      await announce(outcome);
      return true;
    }
    const answer = await ask({ proposal: outcome, instead: redirect ? outcome.works_in : null }, consent);
    if (!answer) return false;
    consent.portable = answer === "portable";
    if (answer !== true && answer !== "portable" && redirect) return redirect(answer);
    consent.question = outcome.question;
  }
}

export function submit(change: Change, overwrite = false): Promise<boolean> {
  const redirect = "layer" in change ? (layer: Layer) => submit(movedTo(layer, change)) : undefined;
  return perform((consent) => call("apply", { change, consent }), overwrite, redirect);
}

function movedTo(layer: Layer, change: Extract<Change, { layer: Layer }>): Change {
  // What the first layer said would look like a clash in the second.
  return change.of === "setting" && change.do === "set"
    ? { ...change, layer, was: undefined }
    : { ...change, layer };
}

/** For actions with no form to show an error in. */
export async function reporting<T>(action: Promise<T>): Promise<T | undefined> {
  try {
    return await action;
  } catch (error) {
    feedback.toast = { error: asText(error) };
    return undefined;
  }
}

export const save = (change: Change): Promise<boolean | undefined> => reporting(submit(change));

export const undo = (id: string): Promise<boolean | undefined> =>
  reporting(perform((consent) => call("undo", { id, consent })));

export const repair = (id: string): Promise<boolean | undefined> =>
  reporting(perform((consent) => call("repair", { id, consent })));

export const openAddress = (url: string): void => void reporting(call("open_address", { url }));

export const showInFolder = (id: string): void => void reporting(call("show_in_folder", { id }));

export const openFileOf = ({ editable, file, position }: Problem): void =>
  editable ? app.edit(file, position?.line) : showInFolder(file.id);

export async function chooseProject(): Promise<void> {
  const folder = await reporting(call("pick", { what: "folder" }));
  if (folder) await reporting(app.openProject(folder.id));
}

export async function copy(text: string): Promise<void> {
  if ((await reporting(call("copy", { text }))) !== undefined)
    feedback.toast = { message: { key: "word.copied", args: {} } };
}
