<!-- The hooks that need no script, as cards. -->
<script lang="ts">
  import Ban from "@lucide/svelte/icons/ban";
  import Bell from "@lucide/svelte/icons/bell";
  import FileLock from "@lucide/svelte/icons/file-lock";
  import StickyNote from "@lucide/svelte/icons/sticky-note";
  import type { RecipeKind } from "#/bindings";
  import { t } from "#/lib/words.svelte";

  const { onpick }: { onpick: (kind: RecipeKind) => void } = $props();
  const ICONS = {
    block_commands: Ban,
    protect_files: FileLock,
    notify: Bell,
    remind: StickyNote,
  } satisfies Record<RecipeKind, unknown>;
</script>

<div class="recipes">
  {#each Object.keys(ICONS) as RecipeKind[] as kind (kind)}
    {const Icon = $derived(ICONS[kind])}
    <button type="button" class="way" data-focus onclick={() => onpick(kind)}>
      <span class="icon"><Icon size={16} /></span>
      <strong>{t(`recipe.${kind}`)}</strong>
      <span class="small">{t(`recipe.${kind}.about`)}</span>
    </button>
  {/each}
</div>

<style>
  .recipes {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: var(--s3);
  }
  .way {
    grid-template-columns: auto 1fr;
    gap: 2px var(--s3);
  }
  .way:not(:hover) {
    border-color: var(--line);
  }
  .way:enabled strong {
    color: inherit;
  }
  .icon {
    display: grid;
    grid-row: span 2;
    place-items: center;
    width: 32px;
    height: 32px;
    border-radius: var(--radius);
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>
