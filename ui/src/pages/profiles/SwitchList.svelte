<!-- What a profile says of each server or skill: on, off, or nothing. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Switch } from "#/bindings";
  import More from "#/components/More.svelte";
  import SearchField from "#/components/SearchField.svelte";
  import Segmented from "#/components/Segmented.svelte";
  import { matcher, t } from "#/lib/words.svelte";

  interface Props {
    label: string;
    /** Those that are here now. */
    present: Switch[];
    switches: Switch[];
  }

  let { label, present, switches = $bindable() }: Props = $props();
  const FEW = 12;
  const here = untrack(() => new Set(present.map(({ name }) => name)));
  // What the profile had comes last, so that an item keeps its former names.
  const items = untrack(() => [
    ...new Map([...present, ...switches].map((item) => [item.name, item])).values(),
  ]);
  const options = $derived([
    { value: true, label: t("word.on") },
    { value: false, label: t("word.off") },
    { value: null, label: t("profiles.leave_short") },
  ]);
  let query = $state("");
  let shown = $state(FEW);
  const states = $derived(new Map(switches.map(({ name, on }) => [name, on])));
  const stateOf = ({ name }: Switch): boolean | null => states.get(name) ?? null;
  const found = $derived.by(() => {
    const fits = matcher(query);
    return items.filter(({ name }) => fits(name));
  });
  const common = $derived(options.find(({ value }) => found.every((item) => stateOf(item) === value)));

  function set(some: Switch[], state: boolean | null): void {
    const meant = new Set(some);
    switches = items.flatMap((item) => {
      const on = meant.has(item) ? state : stateOf(item);
      return on === null ? [] : { ...item, on };
    });
  }
</script>

{#if items.length}
  <div class="stack" role="group" aria-label={label}>
    <div class="line head">
      <strong class="grow">{label}</strong>
      {#if items.length > FEW}<SearchField
          bind:query
          label={t("profiles.find", { count: items.length })}
        />{/if}
      {#if found.length > 1}
        <span class="small">{t("profiles.all")}</span>
        <Segmented
          label="{label}: {t('profiles.all')}"
          {options}
          value={common?.value}
          onchange={(state) => set(found, state)}
        />
      {/if}
    </div>
    <ul class="card">
      {#each found.slice(0, shown) as item (item.name)}
        <li class="line" data-name={item.name}>
          <span class="clip" title={item.name}>{item.name}</span>
          {#if !here.has(item.name)}<span class="tag warn">{t("profiles.not_here")}</span>{/if}
          <span class="grow"></span>
          <Segmented
            label={item.name}
            {options}
            value={stateOf(item)}
            onchange={(state) => set([item], state)}
          />
        </li>
      {:else}
        <li class="muted">{t("word.no_matches")}</li>
      {/each}
    </ul>
    <More bind:shown total={found.length} eager={false} />
  </div>
{/if}

<style>
  .head {
    padding-right: calc(var(--s1) + 1px);
  }
  strong {
    font-weight: 500;
  }
  li {
    padding: var(--s1) var(--s1) var(--s1) var(--s3);
  }
</style>
