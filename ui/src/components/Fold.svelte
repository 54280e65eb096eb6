<!-- What is one click away. It starts open for those who asked for technical details. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import { type Snippet, tick } from "svelte";
  import { showsDetails } from "#/lib/words.svelte";

  const { label, open = false, children }: { label: string; open?: boolean; children: Snippet } = $props();
  let chosen = $state<boolean>();
  const isOpen = $derived(chosen ?? (open || showsDetails()));
  let box = $state<HTMLElement>();

  /** At the foot of a dialog, what opens would be out of sight. */
  async function toggle(): Promise<void> {
    chosen = !isOpen;
    await tick();
    if (isOpen) box?.scrollIntoView({ block: "nearest" });
  }
</script>

<div class="stack" bind:this={box}>
  <button type="button" class="line muted" aria-expanded={isOpen} onclick={toggle}>
    {#if isOpen}<ChevronDown size={14} />{:else}<ChevronRight size={14} />{/if}{label}
  </button>
  {#if isOpen}<div class="stack loose">{@render children()}</div>{/if}
</div>

<style>
  div {
    scroll-margin: var(--s2);
  }
  button {
    gap: var(--s1);
    width: fit-content;
    border-radius: 2px;
    font-weight: 500;
  }
  button:hover {
    color: var(--text);
  }
</style>
