<!-- Every known project, with what differs in it. -->
<script lang="ts">
  import type { ProjectRow } from "#/bindings";
  import Check from "#/components/Check.svelte";
  import Empty from "#/components/Empty.svelte";
  import More from "#/components/More.svelte";
  import Note from "#/components/Note.svelte";
  import SearchField from "#/components/SearchField.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { chooseProject, reporting } from "#/lib/changes.svelte";
  import { matcher, say, short, t } from "#/lib/words.svelte";
  import MatchTags from "../profiles/MatchTags.svelte";
  import CopyOverrides from "./CopyOverrides.svelte";
  import Grid from "./Grid.svelte";
  import { polled } from "./polled.svelte";
  import ProjectDifferences from "./ProjectDifferences.svelte";
  import TwoProjects from "./TwoProjects.svelte";
  import { compare } from "./view.svelte";

  const FIRST_ROWS = 20;

  // The rows in view come first. Search and the count of yolo need the rest, which follow.
  let most = $state<number | null>(FIRST_ROWS);
  const view = polled(() => call("matrix", { most }));
  const { columns, rows: all, total } = $derived(view.value ?? { columns: [], rows: [], total: 0 });
  const isWhole = $derived(all.length === total);
  $effect(() => {
    if (isWhole) return;
    const frame = requestAnimationFrame(() => (most = null));
    return () => cancelAnimationFrame(frame);
  });
  let query = $state("");
  let onlyYolo = $state(false);
  let shown = $state(FIRST_ROWS);
  let chosen = $state<string[]>([]);
  let open = $state<"pair" | "copy">();
  const onclose = (): void => (open = undefined);

  const isYolo = ({ overrides }: ProjectRow): boolean =>
    (overrides.permission_mode ?? columns.find(({ key }) => key === "permission_mode")?.inherited)?.is_yolo ??
    false;
  const yoloCount = $derived(isWhole ? all.filter(isYolo).length : 0);
  const picked = $derived(chosen.flatMap((id) => all.filter((row) => row.project.id === id)));
  const rows = $derived.by(() => {
    const matches = matcher(query);
    const labels = new Map(columns.map(({ key, label }) => [key, say(label)]));
    const words = ({ overrides }: ProjectRow): string[] =>
      Object.entries(overrides).flatMap(([key, { shown }]) => [
        key,
        shown.key,
        say(shown),
        labels.get(key) ?? "",
      ]);
    const isFound = (row: ProjectRow): boolean =>
      (!onlyYolo || isYolo(row)) && (!query || matches(row.project.path, ...words(row)));
    // The buttons act on every tick, so a search hides none.
    return [...picked.filter((row) => !isFound(row)), ...all.filter(isFound)];
  });
  const visible = $derived(rows.slice(0, shown));

  // Skills, hooks and the rest take a whole report each, so only the rows in view are asked about.
  const others = polled(async () => {
    const ids = visible.filter((row) => row.has_other_files).map((row) => row.project.id);
    const found = ids.length ? await call("other_differences", { ids }) : [];
    return Object.fromEntries(ids.map((id, index) => [id, found[index] ?? []]));
  });

  const profiles = polled(() => call("profile_matches", {}));
  const matched = $derived(
    profiles.value && Object.fromEntries(profiles.value.projects.map(([{ id }, matches]) => [id, matches])),
  );

  async function show(id: string): Promise<void> {
    await app.openProject(id);
    // The user may have chosen to stay with unsaved text.
    if (app.projectId === id) compare.view = "differences";
  }
</script>

<div class="stack" aria-busy={!view.value && !view.error}>
  {#if view.error}
    <Note tone="bad">{say(view.error)}</Note>
  {:else if all.length}
    <div class="line wrap tools">
      <SearchField bind:query label={t("compare.find_project", { count: total })} />
      {#if yoloCount}<Check
          bind:checked={onlyYolo}
          label={t("compare.only_yolo", { count: yoloCount })}
        />{/if}
    </div>
    <div class="line">
      <p class="grow small">{t("compare.tick_hint")}</p>
      <button type="button" class="button" disabled={picked.length !== 2} onclick={() => (open = "pair")}>
        {t("compare.two")}
      </button>
      <button type="button" class="button" disabled={picked.length < 2} onclick={() => (open = "copy")}>
        {t("compare.copy_overrides")}
      </button>
    </div>
    <Grid label={t("compare.projects")}>
      <thead>
        <tr>
          <th scope="col" class="name">{t("compare.project")}</th>
          <th scope="col">{t("compare.what_differs")}</th>
          {#if matched}<th scope="col" class="profile">{t("profiles.one")}</th>{/if}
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
                  title={short(project.path)}
                  disabled={project.is_gone}
                  onclick={() => reporting(show(project.id))}
                >
                  {project.name}
                </button>
              </div>
            </th>
            <td>
              {#if project.is_gone}
                <span class="small">{t("word.folder_gone")}</span>
              {:else}
                <ProjectDifferences
                  isBroken={is_broken}
                  {columns}
                  {overrides}
                  others={others.value?.[project.id] ?? []}
                />
              {/if}
            </td>
            {#if matched}
              <td><div class="line wrap"><MatchTags matches={matched[project.id] ?? []} /></div></td>
            {/if}
          </tr>
        {:else}
          <tr>
            <td class="muted" colspan={matched ? 3 : 2}>{t(isWhole ? "word.no_matches" : "word.looking")}</td>
          </tr>
        {/each}
      </tbody>
    </Grid>
    <More bind:shown total={rows.length} />
  {:else if view.value}
    <Empty title={t("compare.no_projects")} hint={t("compare.no_projects_hint")}>
      <button type="button" class="button primary" onclick={chooseProject}>
        {t("overview.choose_project")}
      </button>
    </Empty>
  {/if}
</div>

{#if open === "pair" && picked[0] && picked[1]}
  <TwoProjects first={picked[0].project} second={picked[1].project} {onclose} />
{:else if open === "copy"}
  <CopyOverrides projects={picked} {columns} {onclose} />
{/if}

<style>
  .tools {
    gap: var(--s2) var(--s3);
  }
  thead .name {
    width: 30%;
  }
  .profile {
    width: 22%;
  }
  tr td {
    padding-block: 6px;
  }
  .name button {
    font-weight: 500;
  }
  .name button:hover:enabled {
    color: var(--accent);
  }
  .name button:disabled {
    opacity: 1;
  }
</style>
