import { untrack } from "svelte";
import { drafts, parseObject, type Place } from "./drafts.svelte";

/** A form's own copy of what it edits, which outside changes never disturb. */
export class Form<T extends object> {
  readonly was: T;
  now: T;

  /** With a `place`, what is typed is kept on disk, so a form that may hold a key must have none. */
  constructor(
    initial: T,
    private readonly place?: Place,
  ) {
    const draft = place && drafts.of(place);
    this.was = { ...initial, ...(draft && parseObject(draft.was)) };
    this.now = $state(JSON.parse(JSON.stringify({ ...initial, ...(draft && parseObject(draft.now)) })) as T);
    if (!place) return;
    drafts.showHere(place);
    $effect(() => {
      const now = JSON.stringify(this.now);
      untrack(() => drafts.keep(place, JSON.stringify(this.was), now));
    });
  }

  get changed(): boolean {
    return JSON.stringify(this.now) !== JSON.stringify(this.was);
  }

  discard(): void {
    if (this.place) drafts.discard(this.place);
  }
}

// eslint-disable-next-line svelte/prefer-svelte-reactivity -- waited for on submitting, never drawn
const readings = new Set<Promise<void>>();

/** For a field whose value the core works out from what was typed. No dialog is submitted before it has. */
export function holdSubmit(reading: Promise<void>): void {
  readings.add(reading);
  void reading.finally(() => readings.delete(reading));
}

export async function fieldsRead(): Promise<void> {
  while (readings.size) await Promise.all(readings);
}

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const valueOf = (field: Field): string | boolean =>
  field instanceof HTMLInputElement && field.type === "checkbox" ? field.checked : field.value;

/** Tells whether any field inside an element differs from what it held before the user changed it. */
export class Touched {
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- asked for on closing, never drawn
  readonly #before = new Map<Field, string | boolean | undefined>();

  get any(): boolean {
    return [...this.#before].some(([field, before]) => valueOf(field) !== before);
  }

  watch = (element: HTMLElement): void => {
    for (const type of ["beforeinput", "paste", "input"]) element.addEventListener(type, this.#note, true);
  };

  #note = ({ target, type }: Event): void => {
    const field = target as Field;
    const isSearch = field.matches("[type=search], [role=combobox]");
    if (isSearch || !field.matches("input, textarea, select") || this.#before.has(field)) return;
    const value = valueOf(field);
    // Tick boxes and lists give no notice before they change.
    this.#before.set(field, typeof value === "boolean" ? !value : type === "input" ? undefined : value);
  };
}

/** Enter and Escape belong to the input method while it is composing. WebKit marks that only by the key code. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;
