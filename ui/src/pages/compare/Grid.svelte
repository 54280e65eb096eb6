<!-- The look that Compare's tables share. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  const { label, children }: { label: string; children: Snippet } = $props();
</script>

<div class="card" role="region" aria-label={label}>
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
