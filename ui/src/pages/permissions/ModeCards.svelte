<script lang="ts">
  import Circle from "@lucide/svelte/icons/circle";
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import type { Cell, GeneralRow } from "#/bindings";
  import { save } from "#/lib/changes.svelte";
  import { say } from "#/lib/words.svelte";

  const { row, cell }: { row: GeneralRow; cell: Cell } = $props();
</script>

<div class="columns" role="group" aria-label={say(row.label)}>
  {#each row.explained as { value, label, help } (value)}
    {const Icon = $derived(value === cell.applies ? CircleCheck : Circle)}
    <button
      type="button"
      aria-pressed={value === cell.applies}
      onclick={() => save({ of: "setting", do: "set", key: row.key, layer: cell.layer, value })}
    >
      <span class="line"><Icon size={15} /><strong>{say(label)}</strong></span>
      <span class="small">{say(help)}</span>
    </button>
  {/each}
</div>

<style>
  div {
    gap: var(--s2);
  }
  @media (width < 940px) {
    div {
      grid-auto-flow: row;
    }
  }
  button {
    display: grid;
    gap: var(--s1);
    align-content: start;
    padding: 10px var(--s3);
    border: 1px solid var(--edge);
    border-radius: var(--s2);
  }
  button :global(svg) {
    color: var(--track);
  }
  button:hover {
    border-color: var(--track);
  }
  button[aria-pressed="true"] {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
  [aria-pressed="true"] :global(svg) {
    color: var(--accent);
  }
</style>
