// Text that was typed and not saved. The core keeps a copy, so it outlives the window.
import { untrack } from "svelte";
import { SvelteMap } from "svelte/reactivity";
import type { Unsaved } from "#/bindings";
import { call } from "./api";
import { app, type PageName } from "./app.svelte";
import { reporting } from "./changes.svelte";

/** What a draft is of. It names paths, since ids may differ from one build to the next. */
export interface Place {
  kind: "document" | "skill" | "agent";
  /** Something new has no file yet. */
  path: string | null;
  copyOf: string | null;
  /** The project that was open when typing began. */
  project: string | null;
}

export interface Draft extends Unsaved {
  page: PageName;
  place: Place;
  written?: Promise<unknown>;
}

/** Calls can overtake each other, so each copy has a key of its own, and the highest serial is the newest. */
interface Key {
  place: Place;
  serial: number;
}

export const placeOf = (kind: Place["kind"], path?: string, copyOf?: string): Place => ({
  kind,
  path: path ?? null,
  copyOf: copyOf ?? null,
  project: app.frame.project?.path ?? null,
});

/** A file has one draft whichever project is open. Something new has one in each project. */
const identity = ({ kind, path, copyOf, project }: Place): string =>
  JSON.stringify(path === null ? [kind, copyOf, project] : [kind, path]);

/** What another version of the app kept may have any shape. */
export function parseObject(json: string): object | undefined {
  try {
    const parsed: unknown = JSON.parse(json);
    return typeof parsed === "object" && parsed !== null ? parsed : undefined;
  } catch {
    return undefined;
  }
}

async function forget({ key, written }: Draft): Promise<void> {
  await Promise.allSettled([written]);
  await call("discard_unsaved", { key });
}

class Drafts {
  /** The user asked to go back to this one, and its page has yet to open it. */
  resumed = $state.raw<Place>();
  readonly #all = new SvelteMap<string, Draft>();
  #inView = $state.raw<Place[]>([]);
  #lastSerial = 0;

  async load(): Promise<void> {
    const kept = ((await reporting(call("unsaved", {}))) ?? []).flatMap((unsaved) => {
      const { place, serial = 0 } = (parseObject(unsaved.key) ?? {}) as Partial<Key>;
      return place ? { ...unsaved, page: unsaved.page as PageName, place, serial } : [];
    });
    for (const { serial, ...draft } of kept.toSorted((one, other) => one.serial - other.serial)) {
      this.#lastSerial = serial;
      this.#replace(draft);
    }
  }

  of(place: Place): Draft | undefined {
    return this.#all.get(identity(place));
  }

  on(page: PageName): Draft[] {
    return [...this.#all.values()].filter((draft) => draft.page === page);
  }

  /** Sends the text at once, since the app may quit at any time. */
  keep(typedIn: Place, was: string, now: string): void {
    if (now === was) return this.discard(typedIn);
    const earlier = this.of(typedIn);
    if (earlier?.was === was && earlier.now === now) return;
    const { place, page } = earlier ?? { place: typedIn, page: app.page };
    const key: Key = { place, serial: ++this.#lastSerial };
    const unsaved = { key: JSON.stringify(key), page, was, now };
    this.#replace({ ...unsaved, place, written: call("keep_unsaved", { unsaved }) });
  }

  discard(place: Place): void {
    const draft = this.of(place);
    this.#all.delete(identity(place));
    if (draft) void reporting(forget(draft));
  }

  /** The earlier copy goes only once the new one is on disk. */
  #replace(draft: Draft): void {
    const earlier = this.of(draft.place);
    this.#all.set(identity(draft.place), draft);
    void reporting(Promise.resolve(draft.written).then(() => earlier && forget(earlier)));
  }

  /** While the calling component lives, this draft needs no way back to it. */
  showHere(place: Place): void {
    $effect(() => {
      untrack(() => (this.#inView = [...this.#inView, place]));
      return () => (this.#inView = this.#inView.filter((other) => other !== place));
    });
  }

  isInView(place: Place): boolean {
    return this.#inView.some((other) => identity(other) === identity(place));
  }

  /** Has the calling page open the draft that the user went back to, once `loaded` gives something. */
  onResume<T>(loaded: () => T | undefined, open: (place: Place, view: T) => unknown): void {
    $effect(() => {
      const [place, view] = [this.resumed, loaded()];
      if (!place || view === undefined) return;
      this.resumed = undefined;
      untrack(() => open(place, view));
    });
  }
}

export const drafts = new Drafts();
