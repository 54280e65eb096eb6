<!-- Every known project against the settings that any of them overrides, and what else differs in it. -->
<script lang="ts">
  import type { Override, ProjectRow } from "#/bindings";
  import Check from "#/components/Check.svelte";
  import Empty from "#/components/Empty.svelte";
  import More from "#/components/More.svelte";
  import SearchField from "#/components/SearchField.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { reporting } from "#/lib/changes.svelte";
  import { layerName, matcher, say, short, t } from "#/lib/words.svelte";
  import MatchTags from "../profiles/MatchTags.svelte";
  import CopyOverrides from "./CopyOverrides.svelte";
  import Grid from "./Grid.svelte";
  import { polled } from "./polled.svelte";
  import TwoProjects from "./TwoProjects.svelte";

  const MOST_COLUMNS = 12;
  const MOST_OTHERS = 3;
  const view = polled(() => call("matrix", {}));
  const { columns: allColumns, rows: all } = $derived(view.value ?? { columns: [], rows: [] });
  let query = $state("");
  let onlyYolo = $state(false);
  let shown = $state(20);
  let chosen = $state<string[]>([]);
  let open = $state<"pair" | "copy">();
  const onclose = (): void => (open = undefined);

  const isYolo = ({ overrides }: ProjectRow): boolean =>
    (overrides.permission_mode ?? allColumns.find(({ key }) => key === "permission_mode")?.inherited)
      ?.is_yolo ?? false;
  const yoloCount = $derived(all.filter(isYolo).length);
  const rows = $derived.by(() => {
    const matches = matcher(query);
    const words = ({ overrides }: ProjectRow): string[] =>
      Object.entries(overrides).flatMap(([key, { shown }]) => [key, shown.key, say(shown)]);
    return all.filter(
      (row) => (!onlyYolo || isYolo(row)) && (!query || matches(row.project.path, ...words(row))),
    );
  });
  const visible = $derived(rows.slice(0, shown));
  const used = $derived(allColumns.filter(({ key }) => visible.some((row) => key in row.overrides)));
  const columns = $derived(used.slice(0, MOST_COLUMNS));
  const picked = $derived(chosen.flatMap((id) => all.filter((row) => row.project.id === id)));

  // Skills, hooks and the rest take a whole report each, so only the rows in view are asked about.
  const others = polled(async () => {
    const ids = visible.filter((row) => row.has_other_files).map((row) => row.project.id);
    const found = ids.length ? await call("other_differences", { ids }) : [];
    return Object.fromEntries(ids.map((id, index) => [id, found[index] ?? []]));
  });
  const hasOthers = $derived(Object.values(others.value ?? {}).some((found) => found.length));

  const profiles = polled(() => call("profile_matches", {}));
  const matched = $derived(
    profiles.value && Object.fromEntries(profiles.value.projects.map(([{ id }, matches]) => [id, matches])),
  );

  const worded = ({ shown, version }: Override): string =>
    version ? `${t("compare.version", { number: version })} · ${say(shown)}` : say(shown);
</script>

<div class="stack" aria-busy={!view.value}>
  {#if all.length}
    <div class="line wrap tools">
      <SearchField bind:query label={t("compare.find_project", { count: all.length })} />
      {#if yoloCount}<Check
          bind:checked={onlyYolo}
          label={t("compare.only_yolo", { count: yoloCount })}
        />{/if}
      <button type="button" class="button" disabled={picked.length !== 2} onclick={() => (open = "pair")}>
        {t("compare.two")}
      </button>
      <button type="button" class="button" disabled={picked.length < 2} onclick={() => (open = "copy")}>
        {t("compare.copy_overrides")}
      </button>
    </div>
    <p class="small">{t("compare.tick_hint")}</p>
    <Grid label={t("compare.projects")} scrolls>
      <thead>
        <tr>
          <th scope="col" class="name">{t("compare.project")}</th>
          {#if matched}<th scope="col">{t("profiles.one")}</th>{/if}
          {#each columns as { key, label, inherited } (key)}
            <th scope="col">
              {say(label)}<span class="small inherited clip" title={worded(inherited)}>
                {inherited.shown.key === "word.not_set"
                  ? t("compare.unset_elsewhere")
                  : t("compare.otherwise", { value: worded(inherited) })}
              </span>
            </th>
          {/each}
          {#if used.length > columns.length}<th scope="col">{t("compare.others")}</th>{/if}
          {#if hasOthers}<th scope="col">{t("compare.other_kinds")}</th>{/if}
        </tr>
      </thead>
      <tbody>
        {#each visible as { project, overrides, is_broken } (project.id)}
          <tr data-name={project.name}>
            <th scope="row" class="name">
              <div class="line">
                <input
                  type="checkbox"
                  aria-label={t("word.select_named", { name: project.name })}
                  checked={chosen.includes(project.id)}
                  onchange={({ currentTarget }) =>
                    (chosen = currentTarget.checked
                      ? [...chosen, project.id]
                      : chosen.filter((id) => id !== project.id))}
                />
                <button
                  type="button"
                  class="clip"
                  title={short(project.path)}
                  disabled={project.is_gone}
                  onclick={() => reporting(app.openProject(project.id))}
                >
                  {project.name}
                </button>
                {#if project.is_gone}<span class="tag">{t("word.folder_gone")}</span>{/if}
                {#if is_broken}<span class="tag bad">{t("compare.broken")}</span>{/if}
              </div>
            </th>
            {#if matched}
              <td><div class="line"><MatchTags matches={matched[project.id] ?? []} /></div></td>
            {/if}
            {#each columns as { key, inherited } (key)}
              {const own = $derived(overrides[key])}
              <td title="{worded(own ?? inherited)} ({layerName((own ?? inherited).layer)})">
                <span class={["value clip", own ? `tag ${own.is_yolo ? "bad" : "accent"}` : "small"]}>
                  {worded(own ?? inherited)}
                </span>
              </td>
            {/each}
            {#if used.length > columns.length}
              <td class="small">
                {used
                  .slice(MOST_COLUMNS)
                  .flatMap(({ key, label }) => (key in overrides ? say(label) : []))
                  .join(", ")}
              </td>
            {/if}
            {#if hasOthers}
              {const found = $derived(others.value?.[project.id] ?? [])}
              <td>
                <div class="line">
                  {#each found.slice(0, MOST_OTHERS) as { kind, name, label, change } (`${kind}/${name}`)}
                    <span class="value clip tag accent" title="{t(`compare.kind.${kind}`)}: {say(label)}">
                      {t(`compare.fate.${change}`)} · {say(label)}
                    </span>
                  {/each}
                  {#if found.length > MOST_OTHERS}
                    <span class="small">{t("word.and_more", { count: found.length - MOST_OTHERS })}</span>
                  {/if}
                </div>
              </td>
            {/if}
          </tr>
        {/each}
      </tbody>
    </Grid>
    <More bind:shown total={rows.length} />
  {:else if view.value}
    <Empty title={t("compare.no_projects")} hint={t("compare.no_projects_hint")} />
  {/if}
</div>

{#if open === "pair" && picked[0] && picked[1]}
  <TwoProjects first={picked[0].project} second={picked[1].project} {onclose} />
{:else if open === "copy"}
  <CopyOverrides projects={picked} columns={allColumns} {onclose} />
{/if}

<style>
  .tools {
    gap: var(--s2) var(--s3);
  }
  /* The search field gives way before a button wraps. */
  .tools > :global(:first-child) {
    flex-basis: 0;
  }
  tr .name {
    position: sticky;
    left: 0;
    max-width: 260px;
    background: var(--surface);
  }
  thead tr .name {
    z-index: 2;
  }
  .name button:hover:enabled {
    color: var(--accent);
  }
  .name button:disabled {
    opacity: 1;
  }
  .inherited {
    display: block;
    max-width: 220px;
    font-size: 11px;
    font-weight: 400;
  }
  td .value {
    display: block;
    width: fit-content;
    max-width: 220px;
    font-size: var(--small);
  }
</style>
