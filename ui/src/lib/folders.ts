import type { Found, ItemRow, Layer, FolderKind } from "#/bindings";
import type { MenuItem } from "#/components/Menu.svelte";
import { app } from "./app.svelte";
import { save, showInFolder } from "./changes.svelte";
import { layerName, t } from "./words.svelte";

/** A row's own item, and those that it overrides. */
export const definitions = <T>(row: ItemRow<T>): Found<T>[] => [row, ...row.overridden];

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
