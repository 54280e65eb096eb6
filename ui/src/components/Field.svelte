<!-- A label and a hint around one control, or around a `group` of them. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  const {
    label,
    hint,
    group,
    children,
  }: { label: string; hint?: string; group?: boolean; children: Snippet } = $props();
</script>

<div class="field">
  {#if group}
    <div class="field" role="group" aria-label={label}><span>{label}</span>{@render children()}</div>
  {:else}
    <label class="field"><span>{label}</span>{@render children()}</label>
  {/if}
  {#if hint}<p class="small">{hint}</p>{/if}
</div>

<style>
  .field {
    display: flex;
    flex-direction: column;
    gap: var(--s1);
    min-width: 0;
  }
  span {
    font-weight: 500;
  }
</style>
