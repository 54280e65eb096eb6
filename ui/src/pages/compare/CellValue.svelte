<!-- A value with its state told by shape as well as colour. -->
<script lang="ts">
  import Equal from "@lucide/svelte/icons/equal";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import type { CellState } from "#/bindings";

  const { state, words }: { state: CellState; words: string } = $props();
</script>

<span class="line {state}">
  {#if state === "ignored"}<TriangleAlert size={13} />{:else if state === "same_as_below"}<Equal
      size={13}
    />{/if}
  <span class="words clamp">{words}</span>
</span>

<style>
  .line {
    gap: var(--s1);
    width: fit-content;
    max-width: 100%;
    padding: 1px 6px;
    border-radius: var(--s1);
    color: var(--muted);
  }
  .used {
    background: var(--accent-soft);
    color: var(--accent);
    font-weight: 500;
  }
  .words {
    line-height: 1.35;
  }
  .overridden .words,
  .ignored .words {
    text-decoration: line-through;
  }
  .ignored {
    background: var(--warn-soft);
    color: var(--warn);
  }
</style>
