<!-- Things found in layers: one row for each, with its state here and what it overrides. -->
<script lang="ts" generics="T">
  import type { Snippet } from "svelte";
  import type { FolderKind, Found, ItemRow, ItemsInView, Layer, RowSwitch } from "#/bindings";
  import { app } from "#/lib/app.svelte";
  import { Viewport } from "#/lib/viewport.svelte";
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
    /** All the rows, or those that the core found for `viewport`. */
    items: ItemRow<T>[] | ItemsInView<T>;
    viewport?: Viewport;
    /** The rows for a new search are on their way. */
    busy?: boolean;
    summary: (item: Found<T>) => string;
    subject?: (name: string) => string;
    actions: (item: Found<T>) => MenuItem[];
    onopen: (item: Found<T>) => void;
    onswitch?: (item: Found<T>, layer: Layer, on: boolean) => unknown;
    /** Fermi reads the place where it stands. */
    isRead?: (item: Found<T>) => boolean;
    tags?: Snippet<[Found<T>]>;
    below?: Snippet<[Found<T>]>;
  }

  const {
    area,
    items,
    viewport = new Viewport(),
    busy,
    summary,
    subject = (name) => name,
    actions,
    onopen,
    onswitch,
    isRead = () => true,
    tags,
    below,
  }: Props = $props();
  const SEARCHABLE_FROM = 6;

  const problemsOf = (item: Found<T>): number =>
    app.problemsOf(area, subject(item.name)).filter((problem) => problem.file.path === item.file.path).length;
  const offHere = (item: Found<T>, layer: RowSwitch["off_here"] | undefined): MenuItem[] =>
    layer ? [{ label: t("word.off_here"), run: () => onswitch?.(item, layer, false) }] : [];
  const { rows, matching, names } = $derived.by(() => {
    if (!Array.isArray(items)) return items;
    const matches = matcher(viewport.query);
    const found = items.filter((item) => !viewport.query || matches(item.name, summary(item)));
    return {
      rows: found.slice(0, viewport.shown),
      matching: found.length,
      names: items.map(({ name }) => name),
    };
  });
</script>

<AreaProblems {area} subjects={names.slice(0, viewport.first).map(subject)} />
{#if names.length === 0}
  <Empty title={t(`${area}.empty`)} hint={t(`${area}.empty_hint`)} />
{:else}
  <div class="stack" aria-busy={busy}>
    {#if names.length >= SEARCHABLE_FROM}<SearchField
        bind:query={viewport.query}
        label={t(`${area}.search`, { count: names.length })}
      />{/if}
    {#if rows.length === 0}
      <Empty title={t("word.no_matches")} />
    {:else}
      <ul class="card">
        {#each rows as item (item.file.id)}
          {const toggle = $derived(item.switches.find(({ layer }) => layer === app.layer))}
          <li class="cell" data-name={item.name}>
            <div class="line">
              <button type="button" class="grow" onclick={() => onopen(item)}>
                <span class="line">
                  <strong class={["clip", { muted: item.standing !== "loaded" }]}>{item.name}</strong>
                  {#if item.layer !== "global"}<span
                      class={["tag", { accent: item.layer === "private" || item.layer === "project" }]}
                    >
                      {layerName(item.layer)}
                    </span>{/if}
                  {#if item.standing === "hidden" || item.standing === "skipped"}<span
                      class={["tag", { warn: item.standing === "skipped" }]}
                    >
                      {t(`found.${item.standing}`)}
                    </span>{/if}
                  {@render tags?.(item)}
                </span>
                <span class="small clip summary">{summary(item)}</span>
              </button>
              {#if onswitch && toggle}<Switch
                  on={toggle.on}
                  label={item.name}
                  onchange={(on) => onswitch(item, toggle.layer, on)}
                />{/if}
              <Menu
                name={item.name}
                items={() => actions(item).toSpliced(1, 0, ...offHere(item, toggle?.off_here))}
              />
            </div>
            {#if problemsOf(item)}
              <Problems
                {area}
                subject={subject(item.name)}
                path={item.file.path}
                onedit={() => onopen(item)}
              />
            {:else if item.why}
              <p class="small">{say(item.why)}</p>
            {/if}
            {#if toggle?.note}<p class="small">{say(toggle.note)}</p>{/if}
            {@render below?.(item)}
            {#each item.overridden as lower (lower.file.id)}
              {const label = $derived(
                t(isRead(lower) ? "found.replaces" : "found.unread_namesake", {
                  layer: layerName(lower.layer),
                }),
              )}
              <div class="line overridden">
                <button type="button" class="grow line small" onclick={() => onopen(lower)}>
                  <span class="label">{label}</span>
                  <span class="clip">{summary(lower)}</span>
                </button>
                <Menu name={`${lower.name}, ${layerName(lower.layer)}`} items={() => actions(lower)} />
              </div>
              {#if problemsOf(lower)}<Problems
                  {area}
                  subject={subject(lower.name)}
                  path={lower.file.path}
                />{/if}
            {/each}
          </li>
        {/each}
      </ul>
      <More bind:shown={viewport.shown} total={matching} eager={!busy} />
    {/if}
  </div>
{/if}

<style>
  li {
    padding-right: var(--s2);
  }
  .overridden {
    margin-top: var(--s1);
    padding-left: var(--s2);
    border-left: 2px solid var(--line);
  }
  .label {
    flex: none;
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
