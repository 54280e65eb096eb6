<script lang="ts">
  import type { Column, ProjectRow } from "#/bindings";
  import Dialog from "#/components/Dialog.svelte";
  import Empty from "#/components/Empty.svelte";
  import { layerName, say, t } from "#/lib/words.svelte";
  import Grid from "./Grid.svelte";

  const { pair, columns, onclose }: { pair: ProjectRow[]; columns: Column[]; onclose: () => void } = $props();
  const used = $derived(columns.filter(({ key }) => pair.some((row) => key in row.overrides)));
</script>

<Dialog title={t("compare.two_title")} size="wide" {onclose}>
  {#if used.length}
    <Grid label={t("compare.two_title")}>
      <thead>
        <tr>
          <th scope="col">{t("compare.setting")}</th>
          {#each pair as { project } (project.id)}<th scope="col">{project.name}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each used as { key, label, inherited } (key)}
          {const values = $derived(pair.map((row) => row.overrides[key] ?? inherited))}
          {const differ = $derived(new Set(values.map(({ shown }) => say(shown))).size > 1)}
          <tr>
            <th scope="row">
              {say(label)}
              {#if differ}<span class="tag accent">{t("compare.differs")}</span>{/if}
            </th>
            {#each values as { shown, layer }, index (index)}<td>
                {say(shown)} <span class="tag">{layerName(layer)}</span>
              </td>{/each}
          </tr>
        {/each}
      </tbody>
    </Grid>
  {:else}
    <Empty title={t("compare.neither_overrides")} />
  {/if}
</Dialog>
