<script lang="ts" module>
  type View = "table" | "text" | "projects";
  let view = $state<View>("table");
</script>

<script lang="ts">
  import Page from "#/components/Page.svelte";
  import Segmented from "#/components/Segmented.svelte";
  import { t } from "#/lib/words.svelte";
  import AllProjects from "./AllProjects.svelte";
  import Files from "./Files.svelte";
  import Layers from "./Layers.svelte";

  const VIEWS = { table: Layers, text: Files, projects: AllProjects };
  const Shown = $derived(VIEWS[view]);
</script>

<Page broad>
  {#snippet actions()}
    <Segmented
      label={t("compare.view")}
      options={(Object.keys(VIEWS) as View[]).map((value) => ({ value, label: t(`compare.${value}`) }))}
      value={view}
      onchange={(chosen) => (view = chosen)}
    />
  {/snippet}
  <Shown />
</Page>
