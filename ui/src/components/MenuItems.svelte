<script lang="ts">
  import type { MenuItem } from "./Menu.svelte";

  const { label, items, onchoose }: { label: string; items: MenuItem[]; onchoose: (item: MenuItem) => void } =
    $props();

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const buttons = [...event.currentTarget.querySelectorAll("button")];
    buttons.at((buttons.findIndex((button) => button === event.target) + step) % buttons.length)?.focus();
  }
</script>

<div role="menu" aria-label={label} tabindex="-1" {onkeydown}>
  {#each items as item (item.label)}
    <button class={{ bad: item.dangerous }} type="button" role="menuitem" onclick={() => onchoose(item)}>
      {item.label}
    </button>
  {/each}
</div>

<style>
  div {
    display: grid;
    min-width: 180px;
    padding: var(--s1);
    overflow: auto;
  }
  button {
    padding: var(--s1) var(--s3);
    border-radius: var(--radius);
    outline-offset: -2px;
  }
  button:hover {
    background: var(--hover);
  }
</style>
