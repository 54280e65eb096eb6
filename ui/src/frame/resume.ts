// The way back to a draft, which may be in another project.
import { tick } from "svelte";
import type { FileRef } from "#/bindings";
import { call } from "#/lib/api";
import { app } from "#/lib/app.svelte";
import { type Draft, drafts } from "#/lib/drafts.svelte";
import { definitions } from "#/lib/folders";

const filesOf = (found: { file: FileRef }[]): FileRef[] => found.map(({ file }) => file);
const memoryFiles = async (): Promise<FileRef[]> => (await call("memory", {})).files.map(([, file]) => file);

async function agentFiles(): Promise<FileRef[]> {
  const { agents: rows, prompts } = await call("agents", {});
  const agents = rows.flatMap(definitions);
  const views = await Promise.allSettled(agents.map(({ file }) => call("agent", { id: file.id })));
  const knowledge = views.flatMap((view) => (view.status === "fulfilled" ? view.value.knowledge : []));
  return [...filesOf([...agents, ...prompts]), ...knowledge];
}

/** The window cannot ask for a file by its path, so it looks among those that the pages list. */
async function locate(path: string | null): Promise<FileRef | undefined> {
  if (path === null) return undefined;
  const lists = [
    () => filesOf([...app.frame.layers, ...app.frame.problems, ...app.frame.dismissed]),
    memoryFiles,
    async () => filesOf((await call("skills", {})).flatMap(definitions)),
    async () => filesOf((await call("hooks", {}))[0].flatMap(definitions)),
    agentFiles,
  ];
  for (const list of lists) {
    const file = (await list()).find((file) => file.path === path);
    if (file) return file;
  }
  return undefined;
}

async function openProjectAt(path: string | null): Promise<void> {
  if (path === (app.frame.project?.path ?? null)) return;
  const project = (await call("projects", {})).find((project) => project.path === path && !project.is_gone);
  if (project || path === null) await app.openProject(project?.id ?? null);
  await tick();
}

export async function resume(draft: Draft): Promise<void> {
  const { place, page } = draft;
  let file = await locate(place.path);
  if (!file) {
    await openProjectAt(place.project);
    file = await locate(place.path);
  }
  const isInPage =
    place.kind !== "document" ||
    (page === "memory" && (await memoryFiles()).some(({ path }) => path === place.path));
  if (app.page !== page) return;
  if (isInPage) drafts.resumed = place;
  else if (file) app.edit(file);
  else app.overlay = { kind: "stranded", path: place.path ?? "", text: draft.now };
}
