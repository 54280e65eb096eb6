<!-- The look that Compare's tables share. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  const { label, scrolls, children }: { label: string; scrolls?: boolean; children: Snippet } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must take the keyboard) -->
<div class={["card", { scrolls }]} role="region" aria-label={label} tabindex={scrolls ? 0 : undefined}>
  <table>{@render children()}</table>
</div>

<style>
  div {
    overflow: clip;
  }
  table {
    width: 100%;
    border-spacing: 0;
    table-layout: fixed;
  }
  .scrolls {
    overflow-x: auto;
  }
  .scrolls table {
    table-layout: auto;
    white-space: nowrap;
  }
  table :global {
    th,
    td {
      height: 34px;
      padding: var(--s1) var(--s3);
      text-align: start;
    }
    thead th {
      position: sticky;
      top: 0;
      z-index: 1;
      border-bottom: 1px solid var(--line);
      background: var(--surface);
      font-size: var(--small);
    }
    tbody th {
      font-weight: 400;
    }
    tbody tr + tr > * {
      border-top: 1px solid var(--line);
    }
  }
</style>
