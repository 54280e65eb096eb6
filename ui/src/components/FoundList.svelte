<!-- Things found in layers: where each comes from, what it hides, and whether Fermi loads it. -->
<script lang="ts" generics="T">
  import type { Snippet } from "svelte";
  import type { FolderKind, Found } from "#/bindings";
  import { app } from "#/lib/app.svelte";
  import { layerName, matcher, say, t } from "#/lib/words.svelte";
  import AreaProblems from "./AreaProblems.svelte";
  import Empty from "./Empty.svelte";
  import Menu, { type MenuItem } from "./Menu.svelte";
  import More from "./More.svelte";
  import Problems from "./Problems.svelte";
  import SearchField from "./SearchField.svelte";
  import Switch from "./Switch.svelte";

  interface Props {
    area: FolderKind | "mcp";
    items: Found<T>[];
    summary: (item: Found<T>) => string;
    monospaced?: boolean;
    subject?: (item: Found<T>) => string;
    actions: (item: Found<T>) => MenuItem[];
    onopen: (item: Found<T>) => void;
    onswitch?: (item: Found<T>, on: boolean) => unknown;
    tags?: Snippet<[Found<T>]>;
    below?: Snippet<[Found<T>]>;
    empty?: Snippet;
  }

  const {
    area,
    items,
    summary,
    monospaced,
    subject = (item) => item.name,
    actions,
    onopen,
    onswitch,
    tags,
    below,
    empty,
  }: Props = $props();
  const FIRST = 16;
  const SEARCHABLE_FROM = 6;
  let query = $state("");
  let shown = $derived(query ? FIRST - 1 : FIRST);

  const problemsOf = (item: Found<T>): number =>
    app.problemsOf(area, subject(item)).filter((problem) => problem.file.path === item.file.path).length;
  // What needs attention first, then the user's own, then what comes with Fermi.
  const rank = (item: Found<T>): number =>
    item.standing === "skipped" ? 0 : item.layer === "bundled" ? 2 : 1;
  const sorted = $derived(
    items.toSorted(
      (one, other) => rank(one) - rank(other) || (one.name < other.name ? -1 : Number(one.name > other.name)),
    ),
  );
  const found = $derived.by(() => {
    const matches = matcher(query);
    return query ? sorted.filter((item) => matches(item.name, summary(item))) : sorted;
  });
</script>

<AreaProblems {area} subjects={items.map(subject)} />
{#if items.length === 0}
  <Empty title={t(`${area}.empty`)} hint={t(`${area}.empty_hint`)} children={empty} />
{:else}
  <div class="stack">
    {#if items.length >= SEARCHABLE_FROM}<SearchField
        bind:query
        label={t(`${area}.search`, { count: items.length })}
      />{/if}
    {#if found.length === 0}
      <Empty title={t("word.no_matches")} />
    {:else}
      <ul class="card">
        {#each found.slice(0, shown) as item (item.file.id)}
          <li class="cell" data-name={item.name}>
            <div class="line">
              <button type="button" class="grow" onclick={() => onopen(item)}>
                <span class="line">
                  <strong class={["clip", { muted: item.standing !== "loaded" }]}>{item.name}</strong>
                  <span class={["tag", { accent: item.layer === "private" || item.layer === "project" }]}>
                    {layerName(item.layer)}
                  </span>
                  {#if item.hides[0]}<span class="tag">
                      {t("found.replaces", { layer: layerName(item.hides[0]) })}
                    </span>{/if}
                  {#if item.standing === "hidden" || item.standing === "skipped"}<span
                      class={["tag", { warn: item.standing === "skipped" }]}
                    >
                      {t(`found.${item.standing}`)}
                    </span>{/if}
                  {@render tags?.(item)}
                </span>
                <span class={["small clip summary", { mono: monospaced }]}>{summary(item)}</span>
              </button>
              {#if onswitch && (item.standing === "loaded" || item.standing === "off")}<Switch
                  on={item.standing === "loaded"}
                  label={item.name}
                  onchange={(on) => onswitch(item, on)}
                />{/if}
              <Menu name={item.name} items={() => actions(item)} />
            </div>
            {#if problemsOf(item)}
              <Problems {area} subject={subject(item)} path={item.file.path} />
            {:else if item.why}
              <p class="small">{say(item.why)}</p>
            {/if}
            {@render below?.(item)}
          </li>
        {/each}
      </ul>
      <More bind:shown total={found.length} />
    {/if}
  </div>
{/if}

<style>
  li {
    padding-right: var(--s2);
  }
  .summary {
    display: block;
  }
  button {
    border-radius: var(--s1);
  }
  button:hover strong {
    color: var(--accent);
  }
</style>
