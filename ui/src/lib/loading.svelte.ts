// State for answers that take a while.
import { onDestroy, untrack } from "svelte";
import type { Progress, Text } from "#/bindings";
import { asText, type Control } from "./api";
import { app } from "./app.svelte";

/** One cancellable piece of work at a time. Starting another cancels the last. */
export class Job<T> {
  value = $state.raw<T>();
  error = $state.raw<Text>();
  progress = $state.raw<Progress>();
  running = $state(false);
  #current: AbortController | undefined;

  /** With `keep`, the last value stays in view until the new one arrives. */
  async run(work: (control: Control) => Promise<T>, keep = false): Promise<T | undefined> {
    this.cancel();
    const { signal } = (this.#current = new AbortController());
    this.running = true;
    if (!keep) this.value = this.error = undefined;
    let value: T | undefined;
    let error: Text | undefined;
    try {
      value = await work({
        signal,
        onProgress: (step) => (this.progress = signal.aborted ? this.progress : step),
      });
    } catch (thrown) {
      error = asText(thrown);
    }
    if (signal.aborted) return undefined;
    [this.value, this.error, this.running] = [value, error, false];
    return value;
  }

  cancel(): void {
    this.#current?.abort();
    this.running = false;
    this.progress = undefined;
  }

  clear(): void {
    this.cancel();
    this.value = this.error = undefined;
  }
}

/** A job that ends with its component. */
export function job<T>(): Job<T> {
  const created = new Job<T>();
  onDestroy(() => created.cancel());
  return created;
}

/** A check whose result goes once `values` change, since it speaks only for those that were checked. */
export function jobAbout<T>(values: () => unknown): Job<T> {
  const created = job<T>();
  const checked = $derived(JSON.stringify(values()));
  $effect(() => {
    void checked;
    untrack(() => created.clear());
  });
  return created;
}

const lasting: Record<string, Job<unknown>> = {};

/** A job that runs on, and keeps its result, while the user is on other pages. `about` tells it from others. */
export function lastingJob<T>(...about: unknown[]): Job<T> {
  return (lasting[JSON.stringify(about)] ??= new Job()) as Job<T>;
}

/** An answer that is asked for again when any state that `work` reads changes. */
export function derivedJob<T>(work: (control: Control) => Promise<T>): Job<T> {
  const created = job<T>();
  $effect(() => void created.run(work, true));
  return created;
}

/** The same, and also when the files change. */
export function live<T>(work: (control: Control) => Promise<T>): Job<T> {
  return derivedJob((control) => {
    void app.revision;
    return work(control);
  });
}

/** A value that follows `source` once typing pauses. */
export function paused<T>(source: () => T, milliseconds = 200): { readonly value: T } {
  let value = $state.raw(source());
  $effect(() => {
    const next = source();
    const timer = setTimeout(() => (value = next), milliseconds);
    return () => clearTimeout(timer);
  });
  return {
    get value() {
      return value;
    },
  };
}
