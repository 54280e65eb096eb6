import type { FileRef } from "#/bindings";
import { asText, call } from "#/lib/api";
import { drafts } from "#/lib/app.svelte";
import { submit } from "#/lib/changes.svelte";

/** A file being edited. It follows the disk until the user types, and never overwrites either side unasked. */
export class OpenDocument {
  /** The text that the user began from. */
  base = $state<string>();
  text = $state("");
  /** What is on disk now. */
  theirs = $state("");
  /** Saving found that both sides changed. */
  isContested = $state(false);

  private constructor(readonly file: FileRef) {}

  /** The same one each time, so that unsaved text survives going elsewhere. */
  static of(file: FileRef): OpenDocument {
    return (drafts[`document ${file.id}`] ??= new OpenDocument(file)) as OpenDocument;
  }

  get changed(): boolean {
    return this.base !== undefined && this.text !== this.base;
  }

  async load(): Promise<true> {
    this.theirs = (await call("document", { id: this.file.id })).text;
    if (!this.changed || this.text === this.theirs) this.revert();
    return true;
  }

  revert(): void {
    this.base = this.text = this.theirs;
    this.isContested = false;
  }

  async save(choice?: "both" | "mine"): Promise<boolean> {
    const { text, base = "", file } = this;
    // The user chose between what they were shown; anything newer on disk is a new question.
    const from = choice === "mine" ? this.theirs : base;
    try {
      if (
        !(await submit({
          of: "document",
          do: "save",
          id: file.id,
          base: from,
          text,
          keep_both: choice === "both",
        }))
      )
        return false;
    } catch (error) {
      if (asText(error).key !== "error.both_changed") throw error;
      await this.load();
      this.isContested = true;
      return false;
    }
    this.base = text;
    this.isContested = false;
    return this.load();
  }
}
