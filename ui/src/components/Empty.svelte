<script lang="ts">
  import type { Snippet } from "svelte";

  const { title, hint, children }: { title: string; hint?: string; children?: Snippet } = $props();
</script>

<div class="stack">
  <strong>{title}</strong>
  {#if hint}<p class="muted">{hint}</p>{/if}
  {#if children}<div class="line wrap">{@render children()}</div>{/if}
</div>

<style>
  .stack {
    align-items: center;
    padding: 40px var(--s6);
    border: 1px dashed var(--edge);
    border-radius: var(--radius-large);
    text-align: center;
  }
  p {
    max-width: 440px;
  }
  .line {
    justify-content: center;
    margin-top: var(--s2);
  }
</style>
