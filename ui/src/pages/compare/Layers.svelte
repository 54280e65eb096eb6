<script lang="ts" module>
  let onlyDifferences = $state(false);

  const HEADED = ["tiers", "pins", "servers", "skills"] as const;
  const isHeaded = (group: string): group is (typeof HEADED)[number] => HEADED.some((own) => own === group);
</script>

<script lang="ts">
  import type { FileRef } from "#/bindings";
  import Check from "#/components/Check.svelte";
  import Empty from "#/components/Empty.svelte";
  import More from "#/components/More.svelte";
  import Note from "#/components/Note.svelte";
  import SearchField from "#/components/SearchField.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { save } from "#/lib/changes.svelte";
  import { live } from "#/lib/loading.svelte";
  import { Viewport } from "#/lib/viewport.svelte";
  import { layerName, say, t } from "#/lib/words.svelte";
  import BrokenFiles from "./BrokenFiles.svelte";
  import Grid from "./Grid.svelte";
  import LayerRow from "./LayerRow.svelte";
  import Legend from "./Legend.svelte";
  import OneLaunch from "./OneLaunch.svelte";

  let launch = $state<{ budget: number | null; templates: FileRef | null }>();
  const viewport = new Viewport(24);
  const view = live(() =>
    call("comparison", {
      budget: launch?.budget ?? null,
      templates: launch?.templates?.id ?? null,
      only_differences: onlyDifferences,
      view: viewport.inView,
    }),
  );
  const rows = $derived(view.value?.rows ?? []);
  const layers = $derived(rows[0]?.cells.map((cell) => cell.layer) ?? []);
</script>

<div class="stack" aria-busy={view.running || (!view.value && !view.error)}>
  <BrokenFiles />
  {#if !app.frame.project}<Note>{t("compare.no_project")}</Note>{/if}
  <div class="line wrap tools">
    <SearchField bind:query={viewport.query} label={t("compare.find")} />
    <Check bind:checked={onlyDifferences} label={t("compare.only_differences")} />
    {#if view.value?.has_repeats}
      <button type="button" class="button" onclick={() => save({ of: "setting", do: "drop_repeats" })}>
        {t("compare.drop_repeats")}
      </button>
    {/if}
    {#if !launch}
      <button type="button" class="button" onclick={() => (launch = { budget: null, templates: null })}>
        {t("compare.try_launch")}
      </button>
    {/if}
  </div>
  {#if launch && view.value}<OneLaunch
      bind:launch
      comparison={view.value}
      onclose={() => (launch = undefined)}
    />{/if}
  {#if view.error}
    <Note tone="bad">{say(view.error)}</Note>
  {:else if rows.length}
    <Grid label={t("compare.table")}>
      <thead>
        <tr>
          <th scope="col" class="first">{t("compare.setting")}</th>
          {#each layers as layer (layer)}<th scope="col">{layerName(layer)}</th>{/each}
          <th scope="col" class="uses">{t("compare.uses")}</th>
        </tr>
      </thead>
      <tbody>
        {#each rows as row, index (row.key)}
          {#if row.group !== rows[index - 1]?.group && isHeaded(row.group)}
            <tr>
              <th scope="rowgroup" colspan={layers.length + 2} class="group">{t(`group.${row.group}`)}</th>
            </tr>
          {/if}
          <LayerRow {row} />
        {/each}
      </tbody>
    </Grid>
    <More bind:shown={viewport.shown} total={view.value?.matching ?? 0} eager={!view.running} />
    <Legend />
  {:else if view.value}
    <Empty title={t(viewport.query ? "word.no_matches" : "compare.no_differences")} />
  {/if}
</div>

<style>
  .tools {
    gap: var(--s2) var(--s3);
    margin-bottom: var(--s1);
  }
  .first {
    width: 26%;
  }
  th.uses {
    border-left: 1px solid var(--line);
    color: var(--accent);
  }
  tr th.group {
    height: var(--control);
    background: var(--ground);
    color: var(--muted);
    font-size: var(--small);
    font-weight: 600;
  }
</style>
