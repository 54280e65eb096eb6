<!-- The known projects and the profiles that each matches. With `chosen`, they can be ticked. -->
<script lang="ts">
  import type { ProfileMatch, ProfileMatches } from "#/bindings";
  import More from "#/components/More.svelte";
  import SearchField from "#/components/SearchField.svelte";
  import { matcher, short, showsDetails, t } from "#/lib/words.svelte";
  import MatchTags from "./MatchTags.svelte";

  interface Props {
    projects: ProfileMatches["projects"];
    usual?: ProfileMatch[];
    chosen?: string[];
  }

  let { projects, usual, chosen = $bindable() }: Props = $props();
  const FEW = 8;
  let query = $state("");
  let shown = $state(20);
  const found = $derived.by(() => {
    const fits = matcher(query);
    return projects.filter(([{ path }, matches]) => fits(path, ...matches.map(({ name }) => name)));
  });
  const choosable = $derived(found.flatMap(([{ id, is_gone }]) => (is_gone ? [] : id)));
  const hasAll = $derived(choosable.every((id) => chosen?.includes(id)));

  function choose(ids: string[], on: boolean): void {
    chosen = [...(chosen ?? []).filter((id) => !ids.includes(id)), ...(on ? ids : [])];
  }
</script>

<div class="stack">
  {#if projects.length > (chosen ? 1 : FEW)}
    <div class="line">
      <SearchField bind:query label={t("compare.find_project", { count: projects.length })} />
      {#if chosen}
        <button
          type="button"
          class="button"
          disabled={!choosable.length}
          onclick={() => choose(choosable, !hasAll)}
        >
          {t(hasAll ? "profiles.select_none" : "word.select_all")}
        </button>
      {/if}
    </div>
  {/if}
  <ul class="card">
    {#if usual && !query}
      <li class="line" data-project="">
        <strong class="grow">{t("layer.global")}</strong><MatchTags matches={usual} />
      </li>
    {/if}
    {#each found.slice(0, shown) as [{ id, name, path, is_gone }, matches] (id)}
      <li data-project={name}>
        <svelte:element this={chosen ? "label" : "div"} class="line">
          {#if chosen}
            <input
              type="checkbox"
              aria-label={t("word.select_named", { name })}
              disabled={is_gone}
              checked={chosen.includes(id)}
              onchange={({ currentTarget }) => choose([id], currentTarget.checked)}
            />
          {/if}
          <span class="name clip" title={short(path)}>
            {name}{#if showsDetails()}<span class="small">{short(path)}</span>{/if}
          </span>
          {#if is_gone}<span class="tag">{t("word.folder_gone")}</span>{:else}<MatchTags {matches} />{/if}
        </svelte:element>
      </li>
    {:else}
      {#if query || !usual}<li class="muted">{t(query ? "word.no_matches" : "compare.no_projects")}</li>{/if}
    {/each}
  </ul>
  <More bind:shown total={found.length} />
</div>

<style>
  li {
    padding: var(--s2) var(--s4);
  }
  .name {
    flex: 1 1 0;
    min-width: 120px;
  }
  .name .small {
    margin-left: var(--s2);
  }
</style>
