/** A value that follows the files, except while the user is changing it. */
export class Editing<T> {
  #typed = $state<T>();

  constructor(
    private readonly stored: () => T,
    private readonly events: () => { onbegin: () => void; onchange: (value: T) => Promise<void> },
  ) {}

  get value(): T {
    return this.#typed === undefined ? this.stored() : this.#typed;
  }

  set value(typed: T) {
    this.events().onbegin();
    this.#typed = typed;
  }

  commit = async (): Promise<void> => {
    const typed = this.#typed;
    if (typed !== undefined) await this.events().onchange(typed);
    if (this.#typed === typed) this.#typed = undefined;
  };
}
