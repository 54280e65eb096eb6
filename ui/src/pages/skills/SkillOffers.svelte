<!-- The skills that were found, to be ticked. A tick stays while a search hides its row. -->
<script lang="ts">
  import type { SkillOffer } from "#/bindings";
  import Empty from "#/components/Empty.svelte";
  import SearchField from "#/components/SearchField.svelte";
  import { matcher, say, short, showsDetails, t } from "#/lib/words.svelte";

  let {
    offers,
    taken,
    chosen = $bindable(),
  }: { offers: SkillOffer[]; taken: string[]; chosen: number[] } = $props();
  const SCRIPTS_NAMED = 4;
  const SEARCHABLE_FROM = 6;
  let query = $state("");
  const found = $derived.by(() => {
    const matches = matcher(query);
    return [...offers.entries()].filter(([, { name, description }]) => matches(name, description));
  });
  // Only their sources tell two of one name apart.
  const showsSources = $derived(
    showsDetails() || new Set(offers.map(({ name }) => name)).size < offers.length,
  );

  function tick(index: number, on: boolean): void {
    chosen = on ? [...chosen, index] : chosen.filter((other) => other !== index);
  }
</script>

<div class="stack">
  {#if offers.length >= SEARCHABLE_FROM}
    <SearchField bind:query label={t("skills.search", { count: offers.length })} />
  {/if}
  {#if found.length}
    <ul class="card">
      {#each found as [index, { name, description, source, scripts, notes, fault }] (index)}
        {const isChosen = $derived(chosen.includes(index))}
        <li class="cell" data-name={name}>
          <label class="check">
            <input
              type="checkbox"
              disabled={fault !== null}
              bind:checked={() => isChosen, (on) => tick(index, on)}
            />
            <strong>{name}</strong>
            {#if scripts.length}<span class="tag warn">
                {t("skills.scripts", { count: scripts.length })}
              </span>{/if}
            {#if taken.includes(name)}<span class="tag">{t("skills.name_in_use")}</span>{/if}
            {#if showsSources}<span class="small clip" title={source}>
                {short(source)}
              </span>{/if}
          </label>
          <p class={fault ? "bad" : "small clamp"}>{fault ? say(fault) : description}</p>
          {#each notes as note (note)}<p class="small">{say(note)}</p>{/each}
          {#if scripts.length && (isChosen || showsDetails())}
            <p class="mono muted">
              {scripts.slice(0, SCRIPTS_NAMED).join(", ")}{scripts.length > SCRIPTS_NAMED ? ", …" : ""}
            </p>
          {/if}
        </li>
      {/each}
    </ul>
  {:else}
    <Empty title={t("word.no_matches")} />
  {/if}
</div>

<style>
  li p {
    padding-left: 24px;
  }
  strong {
    flex: none;
  }
  .clamp {
    --lines: 2;
  }
</style>
