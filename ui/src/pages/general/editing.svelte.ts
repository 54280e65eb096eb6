import { app } from "#/lib/app.svelte";

/** A value that follows the files, except while the user is changing it. */
export class Editing<T> {
  #typed = $state<T>();
  readonly #project = app.projectId;

  constructor(
    private readonly stored: () => T,
    private readonly events: () => { onbegin: () => void; onchange: (value: T) => Promise<void> },
  ) {
    app.guard(() => this.#typed !== undefined);
  }

  get value(): T {
    return this.#typed === undefined ? this.stored() : this.#typed;
  }

  set value(typed: T) {
    this.events().onbegin();
    this.#typed = typed;
  }

  commit = async (): Promise<void> => {
    // A pause or a lost focus can end after the project has changed.
    if (app.projectId !== this.#project) return;
    const typed = this.#typed;
    if (typed !== undefined) await this.events().onchange(typed);
    if (this.#typed === typed) this.#typed = undefined;
  };
}
