<!-- Differences by kind, under the sentence that sums them up. -->
<script lang="ts">
  import type { Listing } from "#/bindings";
  import More from "#/components/More.svelte";
  import SearchField from "#/components/SearchField.svelte";
  import { matcher, say, t } from "#/lib/words.svelte";
  import DifferenceRow from "./DifferenceRow.svelte";

  interface Props {
    listing: Listing;
    names: [string, string];
    /** The ids of two projects, where it is not the open one that is compared. */
    pair?: [string, string];
  }

  const { listing, names, pair }: Props = $props();
  const PAGE = 24;
  let query = $state("");
  let shown = $state(PAGE);
  const rows = $derived.by(() => {
    const matches = matcher(query);
    return listing.rows.filter(({ difference }) => !query || matches(difference.name, say(difference.label)));
  });
</script>

<div class="stack loose">
  <p class="summary">{say(listing.summary)}</p>
  {#if listing.rows.length > PAGE || query}
    <div class="line">
      <SearchField bind:query label={t("compare.find_difference", { count: listing.rows.length })} />
    </div>
  {/if}
  <div class="card">
    <div class="heads small" aria-hidden="true">
      <span></span>
      {#each names as name, index (index)}<span class="clip">{name}</span>{/each}
    </div>
    {#each rows.slice(0, shown) as row, index (`${row.difference.kind}/${row.difference.name}`)}
      {#if row.difference.kind !== rows[index - 1]?.difference.kind}
        <h2 class="small">{t(`compare.kind.${row.difference.kind}`)}</h2>
      {/if}
      <DifferenceRow {row} {names} {pair} />
    {:else}
      <p class="row muted">{t("word.no_matches")}</p>
    {/each}
  </div>
  <More bind:shown total={rows.length} />
</div>

<style>
  .summary {
    font-weight: 500;
  }
  .card {
    --difference-columns: minmax(0, 1.1fr) minmax(0, 1fr) minmax(0, 1fr) var(--control);
    overflow: clip;
  }
  .heads {
    display: grid;
    grid-template-columns: var(--difference-columns);
    gap: var(--s3);
    padding: var(--s2) var(--s2) var(--s2) var(--s3);
    color: var(--text);
    font-weight: 600;
  }
  h2 {
    padding: var(--s1) var(--s3);
    background: var(--ground);
    font-size: var(--small);
    font-weight: 600;
  }
</style>
