<!-- How the open project differs from All projects. -->
<script lang="ts">
  import Empty from "#/components/Empty.svelte";
  import Note from "#/components/Note.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { chooseProject } from "#/lib/changes.svelte";
  import { live } from "#/lib/loading.svelte";
  import { layerName, say, t } from "#/lib/words.svelte";
  import BrokenFiles from "./BrokenFiles.svelte";
  import DifferenceList from "./DifferenceList.svelte";
  import { compare } from "./view.svelte";

  const view = live(() => call("differences", { pair: null }));
</script>

<div class="stack loose" aria-busy={!view.value && !view.error}>
  <BrokenFiles />
  {#if view.error}
    <Note tone="bad">{say(view.error)}</Note>
  {:else if view.value?.rows.length}
    {#key app.projectId}
      <DifferenceList listing={view.value} names={[layerName("global"), app.frame.project?.name ?? ""]} />
    {/key}
  {:else if view.value}
    <Empty title={say(view.value.summary)} hint={app.frame.project ? t("compare.same_hint") : undefined}>
      {#if !app.frame.project}<button type="button" class="button primary" onclick={chooseProject}>
          {t("overview.choose_project")}
        </button>{/if}
      <button type="button" class="button" onclick={() => (compare.view = "table")}>
        {t("compare.see_table")}
      </button>
      <button type="button" class="button" onclick={() => (compare.view = "projects")}>
        {t("compare.projects")}
      </button>
    </Empty>
  {/if}
</div>
