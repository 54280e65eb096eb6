<!-- Starting points, as cards in a grid. -->
<script lang="ts" generics="T">
  import type { Component } from "svelte";

  interface Tile {
    title: string;
    summary: string;
    icon: Component<{ size: number }>;
    tag?: string;
  }

  interface Props {
    items: T[];
    tile: (item: T) => Tile;
    /** A narrow grid has fewer. */
    columns?: number;
    onchoose: (item: T) => void;
  }

  const { items, tile, columns = 3, onchoose }: Props = $props();
</script>

<ul style:--columns={columns}>
  {#each items as item, index (index)}
    {const face = $derived(tile(item))}
    <li>
      <button type="button" data-focus onclick={() => onchoose(item)}>
        <span class="line">
          <span class="icon"><face.icon size={14} /></span>
          <strong class="grow">{face.title}</strong>
          {#if face.tag}<span class="tag good">{face.tag}</span>{/if}
        </span>
        <span class="small">{face.summary}</span>
      </button>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(max(168px, 90% / var(--columns)), 1fr));
    gap: var(--s2);
  }
  button {
    display: grid;
    gap: 6px;
    align-content: start;
    width: 100%;
    height: 100%;
    padding: 10px var(--s3);
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--surface);
  }
  button:hover {
    border-color: var(--accent);
  }
  .icon {
    display: grid;
    flex: none;
    place-items: center;
    width: 24px;
    height: 24px;
    border-radius: var(--radius);
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>
