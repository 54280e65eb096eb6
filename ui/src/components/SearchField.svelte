<script lang="ts">
  import Search from "@lucide/svelte/icons/search";

  let { query = $bindable(), label }: { query: string; label: string } = $props();
</script>

<div class="grow">
  <Search size={14} />
  <input type="search" aria-label={label} placeholder={label} spellcheck="false" bind:value={query} />
</div>

<style>
  div {
    position: relative;
    flex: 1 1 auto;
    min-width: 140px;
  }
  div > :global(svg) {
    position: absolute;
    top: 7px;
    left: 9px;
    color: var(--muted);
  }
  div input[type] {
    padding-left: var(--control);
  }
  input::-webkit-search-decoration {
    display: none;
  }
</style>
