<script lang="ts">
  import type { Snippet } from "svelte";

  const {
    title,
    hint,
    actions,
    children,
  }: { title: string; hint?: string; actions?: Snippet; children: Snippet } = $props();
</script>

<section class="stack">
  <div class="line">
    <div class="grow">
      <h2>{title}</h2>
      {#if hint}<p class="small">{hint}</p>{/if}
    </div>
    {@render actions?.()}
  </div>
  {@render children()}
</section>
