import { drafts } from "./app.svelte";

/** A form's own copy of what it edits, which outside changes never disturb. */
export class Form<T> {
  readonly was: T;
  now: T;

  /** With a `draftKey`, what was typed is still there when the form opens again. */
  constructor(
    initial: T,
    private readonly draftKey?: string,
  ) {
    const draft = draftKey === undefined ? undefined : (drafts[draftKey] as Form<T> | undefined);
    const kept = draft?.changed ? draft : undefined;
    this.was = kept?.was ?? initial;
    this.now = $state(JSON.parse(JSON.stringify(kept?.now ?? initial)) as T);
    if (draftKey !== undefined) drafts[draftKey] = this;
  }

  get changed(): boolean {
    return JSON.stringify(this.now) !== JSON.stringify(this.was);
  }

  discard(): void {
    if (this.draftKey !== undefined) drafts[this.draftKey] = undefined;
  }
}

/** Enter and Escape belong to the input method while it is composing. WebKit marks that only by the key code. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;
