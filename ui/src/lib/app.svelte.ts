// Where the user is, and the report that all pages share.
import type { Area, FileRef, Layer, LayerFile, Problem } from "#/bindings";
import { boot, call } from "./api";

export type PageName = Area | "overview" | "compare" | "history" | "about";

/** Things that open over any page. */
export type Overlay =
  | { kind: "search" }
  | { kind: "document"; file: FileRef; line?: number }
  | { kind: "change"; entry: string; title: string };

function bySubject(problems: Problem[]): Record<string, Problem[] | undefined> {
  const index: Record<string, Problem[]> = {};
  for (const problem of problems) (index[`${problem.area}/${problem.subject}`] ??= []).push(problem);
  return index;
}

class App {
  frame = $state.raw(boot.frame);
  page = $state<PageName>("overview");
  overlay = $state.raw<Overlay>();
  /** Rises whenever the files may have changed, which makes pages load again. */
  revision = $state(0);
  /** A setting to bring into view once its page shows. */
  spotlight = $state<string>();
  /** A page that takes dropped files sets this; otherwise a folder opens as a project. */
  onDrop: ((file: FileRef) => void) | undefined;

  // Someone who opens a project means to edit that project, and its own file is the one that always counts.
  #chosenLayer = $state<Layer>("project");
  #problems = $derived(bySubject(this.frame.problems));
  file: LayerFile | undefined = $derived(
    this.frame.layers.find((file) => file.layer === this.#chosenLayer) ??
      this.frame.layers.find((file) => file.layer === "global"),
  );

  get layer(): Layer {
    return this.file?.layer ?? "global";
  }

  set layer(layer: Layer) {
    this.#chosenLayer = layer;
  }

  get layers(): Layer[] {
    return this.frame.layers.map((file) => file.layer);
  }

  problemsOf(area: Area, subject: string): Problem[] {
    return this.#problems[`${area}/${subject}`] ?? [];
  }

  go(page: PageName, spotlight?: string): void {
    this.page = page;
    this.spotlight = spotlight;
  }

  edit(file: FileRef, line?: number): void {
    this.overlay = { kind: "document", file, line };
  }

  async refresh(): Promise<void> {
    const revision = ++this.revision;
    const frame = await call("frame", {});
    if (revision !== this.revision) return;
    if (frame.project?.id !== this.frame.project?.id) this.#chosenLayer = "project";
    this.frame = frame;
  }

  async openProject(id: string | null): Promise<void> {
    await call("open_project", { id });
    await this.refresh();
  }
}

export const app = new App();

/** Text that was typed and not saved, kept while the user is elsewhere. */
export const drafts: Record<string, unknown> = {};
