<!-- The hooks that need no script, as cards. -->
<script lang="ts">
  import Ban from "@lucide/svelte/icons/ban";
  import Bell from "@lucide/svelte/icons/bell";
  import FileLock from "@lucide/svelte/icons/file-lock";
  import StickyNote from "@lucide/svelte/icons/sticky-note";
  import type { RecipeKind } from "#/bindings";
  import Tiles from "#/components/Tiles.svelte";
  import { t } from "#/lib/words.svelte";

  const { onchoose }: { onchoose: (kind: RecipeKind) => void } = $props();
  const ICONS = {
    block_commands: Ban,
    protect_files: FileLock,
    notify: Bell,
    remind: StickyNote,
  } satisfies Record<RecipeKind, unknown>;
</script>

<Tiles
  items={Object.keys(ICONS) as RecipeKind[]}
  tile={(kind) => ({ title: t(`recipe.${kind}`), summary: t(`recipe.${kind}.about`), icon: ICONS[kind] })}
  columns={2}
  {onchoose}
/>
