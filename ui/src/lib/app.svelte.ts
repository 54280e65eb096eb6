// Where the user is, and the report that all pages share.
import type {
  Area,
  ChecklistSource,
  FileRef,
  Layer,
  LayerFile,
  Opened,
  Opening,
  Outcome,
  Problem,
  Project,
} from "#/bindings";
import { boot, call } from "./api";

export type PageName = Area | "overview" | "compare" | "profiles" | "moving" | "history" | "about";

/** Things that open over any page. */
export type Overlay =
  | { kind: "search" }
  | { kind: "connect"; provider: string }
  | { kind: "checklist"; name: string; source: ChecklistSource }
  | { kind: "document"; file: FileRef; line?: number; template?: string }
  | { kind: "stranded"; path: string; text: string }
  | {
      kind: "opening";
      opening: Opening;
      folder: string | null;
      opened: Exclude<Opened, { result: "started" }>;
    }
  | { kind: "outcome"; outcome: Outcome }
  | { kind: "change"; entry: string; title: string };

const EVERY_LAYER: Layer[] = ["global", "private", "project"];
/** The pages whose changes go to the chosen layer, each with the layers that Fermi has for it. */
const LAYERS_OF: Partial<Record<PageName, Layer[]>> = {
  models: EVERY_LAYER,
  general: EVERY_LAYER,
  mcp: EVERY_LAYER,
  skills: EVERY_LAYER,
  hooks: EVERY_LAYER,
  permissions: EVERY_LAYER,
  agents: ["global", "project"],
  memory: ["global", "project"],
};

function bySubject(problems: Problem[]): Record<string, Problem[] | undefined> {
  const index: Record<string, Problem[]> = {};
  for (const problem of problems) (index[`${problem.area}/${problem.subject}`] ??= []).push(problem);
  return index;
}

class App {
  frame = $state.raw(boot.frame);
  page = $state<PageName>("overview");
  overlay = $state.raw<Overlay>();
  /** Not an `overlay`, since it opens over one whose form must stay. */
  showsProxy = $state(false);
  /** Rises whenever the files may have changed, which makes pages load again. */
  revision = $state(0);
  /** A setting to bring into view once its page shows. */
  spotlight = $state<string>();
  /** What the page does with a dropped file. Without it, a folder opens as a project. */
  onDrop: ((file: FileRef) => void) | undefined;

  /** A project that was asked for while a form was half filled, and waits for the user's word. */
  wanted = $state.raw<{ project: Project | null }>();
  readonly projectId = $derived(this.frame.project?.id ?? null);

  /** Each tells whether something typed would be lost with the page. */
  #guards: (() => boolean)[] = [];
  // A project's own files reach everyone who shares it, so they are never where a change goes by default.
  #chosenLayer = $state<Layer>("private");
  #problems = $derived(bySubject(this.frame.problems));
  readonly pageLayers = $derived(LAYERS_OF[this.page] ?? []);
  /** Fermi has nothing of this page's in the chosen layer, so changes go to all projects. */
  readonly lacksChosenLayer = $derived(
    this.pageLayers.length > 0 &&
      this.layers.includes(this.#chosenLayer) &&
      !this.pageLayers.includes(this.#chosenLayer),
  );
  file: LayerFile | undefined = $derived(
    this.frame.layers.find((file) => file.layer === this.#chosenLayer && !this.lacksChosenLayer) ??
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
    if ((frame.project?.id ?? null) !== this.projectId) {
      if (this.#guards.some((holdsTyping) => holdsTyping())) return this.#askBeforeOpening(frame.project);
      this.#chosenLayer = "private";
      this.overlay = this.wanted = undefined;
      this.showsProxy = false;
    }
    this.frame = frame;
  }

  /** A second launch has moved the core already. It comes back, so that the form can still be saved. */
  async #askBeforeOpening(project: Project | null): Promise<void> {
    try {
      await call("open_project", { id: this.projectId });
    } catch {
      // The folder is gone. The form stays all the same, so that its text can be copied.
      return;
    } finally {
      this.wanted = { project };
    }
    await this.refresh();
  }

  /** While the calling component lives and `holdsTyping`, the project does not change unasked. */
  guard(holdsTyping: () => boolean): void {
    $effect(() => {
      this.#guards.push(holdsTyping);
      return () => (this.#guards = this.#guards.filter((other) => other !== holdsTyping));
    });
  }

  /** While the calling component lives, it gets what is dropped on the window. */
  takeDrops(onDrop: (file: FileRef) => void): void {
    // In an effect, since a new page's script runs before the old page is taken down.
    $effect(() => {
      this.onDrop = onDrop;
      return () => (this.onDrop = undefined);
    });
  }

  async openWanted(): Promise<void> {
    const id = this.wanted?.project?.id ?? null;
    this.wanted = undefined;
    await call("open_project", { id });
    this.#guards = [];
    await this.refresh();
  }

  async openProject(id: string | null): Promise<void> {
    await call("open_project", { id });
    await this.refresh();
  }
}

export const app = new App();
