import type { Found, Layer, FolderKind } from "#/bindings";
import type { MenuItem } from "#/components/Menu.svelte";
import { app } from "./app.svelte";
import { save, showInFolder } from "./changes.svelte";
import { layerName, t } from "./words.svelte";

export const moves = (from: Layer, move: (to: Layer) => unknown, layers = app.layers): MenuItem[] =>
  layers
    .filter((to) => to !== from)
    .map((to) => ({ label: t("word.move_to", { layer: layerName(to) }), run: () => move(to) }));

/** What can be done with any skill, hook or agent, since each is a folder. */
export function folderActions(kind: FolderKind, item: Found<unknown>, layers = app.layers): MenuItem[] {
  const { id, path } = item.file;
  const show = path ? [{ label: t("word.show_in_folder"), run: () => showInFolder(id) }] : [];
  if (item.layer === "bundled") return show;
  return [
    { label: t("word.edit_as_text"), run: () => app.edit(item.file) },
    ...show,
    ...moves(item.layer, (to) => save({ of: "folder", do: "move", kind, id, to }), layers),
    { label: t("word.delete"), dangerous: true, run: () => save({ of: "folder", do: "delete", kind, id }) },
  ];
}

/** Offered for something of all projects while one of them is open. */
export function offHere(item: Found<unknown>, switchOff: (layer: Layer) => unknown): MenuItem[] {
  const applies = app.layers.includes("project") && item.layer === "global" && item.standing === "loaded";
  return applies
    ? [{ label: t("word.off_here"), run: () => switchOff(app.layer === "project" ? "project" : "private") }]
    : [];
}
