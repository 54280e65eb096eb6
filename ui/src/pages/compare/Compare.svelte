<script lang="ts">
  import Page from "#/components/Page.svelte";
  import Segmented from "#/components/Segmented.svelte";
  import { showsDetails, t } from "#/lib/words.svelte";
  import AllProjects from "./AllProjects.svelte";
  import Differences from "./Differences.svelte";
  import Files from "./Files.svelte";
  import Layers from "./Layers.svelte";
  import { compare, VIEWS } from "./view.svelte";

  const views = $derived(VIEWS.filter((view) => view !== "text" || showsDetails()));
  const view = $derived(views.includes(compare.view) ? compare.view : "differences");
  const Shown = $derived(
    { differences: Differences, table: Layers, text: Files, projects: AllProjects }[view],
  );
</script>

<Page broad>
  {#snippet actions()}
    <Segmented
      label={t("compare.view")}
      options={views.map((value) => ({ value, label: t(`compare.${value}`) }))}
      value={view}
      onchange={(chosen) => (compare.view = chosen)}
    />
  {/snippet}
  <Shown />
</Page>
