import { untrack } from "svelte";
import type { Contest, FileRef } from "#/bindings";
import { asText, call } from "#/lib/api";
import { submit } from "#/lib/changes.svelte";
import { drafts, type Place, placeOf } from "#/lib/drafts.svelte";
import { type Job, live } from "#/lib/loading.svelte";

/** A file being edited. It follows the disk until the user types, and never overwrites either side unasked. */
export class OpenDocument {
  /** What is on disk now. */
  theirs = $state("");
  /** Saving found that both sides changed the same thing. */
  contest = $state.raw<Contest>();
  /** The user asked to see it although it leads out of the project. */
  followsLink = $state(false);
  readonly #place: Place;
  #template = $state<string>();

  /** `template` is offered in place of the file's text, until the user types. */
  constructor(
    readonly file: FileRef,
    template?: string,
  ) {
    this.#template = template;
    this.#place = placeOf("document", file.path);
    drafts.showHere(this.#place);
  }

  /** The text that the user began from. */
  get base(): string {
    return drafts.of(this.#place)?.was ?? this.theirs;
  }

  get text(): string {
    return drafts.of(this.#place)?.now ?? this.#template ?? this.theirs;
  }

  set text(typed: string) {
    if (typed === this.text) return;
    this.#template = undefined;
    drafts.keep(this.#place, this.base, typed);
  }

  get changed(): boolean {
    return this.text !== this.base;
  }

  get isTyped(): boolean {
    return drafts.of(this.#place) !== undefined;
  }

  async load(): Promise<true> {
    this.theirs = (await call("document", { id: this.file.id, follow_link: this.followsLink })).text;
    if (this.text === this.theirs) this.revert();
    return true;
  }

  /** Loads it now, and again when the files change. It lasts as long as the calling component. */
  watch(): Job<true> {
    return live(() => {
      void this.followsLink;
      return untrack(() => this.load());
    });
  }

  revert(): void {
    drafts.discard(this.#place);
    this.contest = undefined;
  }

  /** `settled` is the one of the contest's texts that the user chose. */
  async save(settled?: string): Promise<boolean> {
    const { text, base, file, contest } = this;
    // The user chose between what they were shown; anything newer on disk is merged again.
    const edit = contest && settled !== undefined ? { base: contest.base, text: settled } : { base, text };
    try {
      if (!(await submit({ of: "document", do: "save", id: file.id, ...edit }))) return false;
    } catch (error) {
      if (asText(error).key !== "error.both_changed") throw error;
      await this.load();
      this.contest = await call("contest_document", { id: file.id, follow_link: this.followsLink, ...edit });
      return false;
    }
    // What was typed while saving stays a draft, of the text just saved.
    const typed = this.text;
    this.theirs = text;
    drafts.keep(this.#place, text, typed);
    this.contest = undefined;
    return this.load();
  }
}
