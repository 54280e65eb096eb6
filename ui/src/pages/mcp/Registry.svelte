<script lang="ts">
  import type { Candidate, RegistryEntry, RegistryPage } from "#/bindings";
  import Empty from "#/components/Empty.svelte";
  import ExternalLink from "#/components/ExternalLink.svelte";
  import JobStatus from "#/components/JobStatus.svelte";
  import SearchField from "#/components/SearchField.svelte";
  import Segmented from "#/components/Segmented.svelte";
  import ProxyLink from "#/components/ProxyLink.svelte";
  import { call } from "#/lib/api";
  import { job, paused } from "#/lib/loading.svelte";
  import { isNetworkError } from "#/lib/network";
  import { say, t } from "#/lib/words.svelte";

  let { chosen = $bindable() }: { chosen: Candidate | undefined } = $props();
  let query = $state("");
  const words = paused(() => query, 300);
  const page = job<RegistryPage>();
  let entries = $state.raw<RegistryEntry[]>([]);
  let open = $state.raw<RegistryEntry>();

  async function search(cursor: string | null = null): Promise<void> {
    if (!cursor) entries = [];
    const found = await page.run((control) =>
      call("search_registry", { words: words.value, cursor }, control),
    );
    if (found) entries = [...entries, ...found.entries];
  }

  function show(entry?: RegistryEntry): void {
    open = entry;
    chosen = entry?.ways[0]?.[1];
  }

  $effect(() => void search());
  $effect(() => () => show());
</script>

{#if open}
  <div class="stack">
    <div><button type="button" class="link" onclick={() => show()}>{t("mcp.back_to_results")}</button></div>
    <div class="line">
      <p class="grow"><strong>{open.title}</strong> <span class="small">{open.name} {open.version}</span></p>
      {#if open.website}<ExternalLink url={open.website} label={t("providers.website")} />{/if}
    </div>
    <p class="muted">{open.description}</p>
    {#if open.ways.length > 1}
      <Segmented
        label={t("mcp.transport")}
        options={open.ways.map(([label, value]) => ({ label, value }))}
        value={chosen}
        onchange={(way) => (chosen = way)}
      />
    {:else if !open.ways.length}
      <p>{t("import.nothing_to_run")}</p>
    {/if}
  </div>
{:else}
  <div class="stack">
    <SearchField bind:query label={t("mcp.search_registry")} />
    <p class="small">{t("mcp.registry_hint")}</p>
    {#if entries.length}
      <ul class="card">
        {#each entries as entry (entry)}
          <li>
            <button type="button" class="row" onclick={() => show(entry)}>
              <span class="grow">
                <strong>{entry.title}</strong> <span class="small">{entry.name}</span>
                <span class="small clip description">{entry.description}</span>
              </span>
              {#if entry.deprecated}<span class="tag warn">{t("mcp.deprecated")}</span>{/if}
            </button>
          </li>
        {/each}
      </ul>
    {/if}
    {#if page.error}
      <Empty title={t("mcp.registry_offline")} hint={say(page.error)}>
        <button type="button" class="button" onclick={() => search()}>{t("word.try_again")}</button>
        {#if isNetworkError(page.error)}<ProxyLink />{/if}
      </Empty>
    {:else if page.running}
      <JobStatus job={page} doing={t("word.looking")} />
    {:else if page.value?.next}
      {const { next } = $derived(page.value)}
      <div>
        <button type="button" class="link" onclick={() => search(next)}>{t("mcp.more_results")}</button>
      </div>
    {:else if page.value && !entries.length}
      <Empty title={t("word.no_matches")} />
    {/if}
  </div>
{/if}

<style>
  .description {
    display: block;
  }
  .row:hover strong {
    color: var(--accent);
  }
</style>
