<script lang="ts" module>
  /** Holds in the project where it was made. Any other opens on the personal file. */
  let choice = $state.raw<{ project: string | null; tab: string }>();
</script>

<script lang="ts">
  import AreaProblems from "#/components/AreaProblems.svelte";
  import Empty from "#/components/Empty.svelte";
  import Page from "#/components/Page.svelte";
  import Segmented from "#/components/Segmented.svelte";
  import TextEditor from "#/editor/TextEditor.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { drafts } from "#/lib/drafts.svelte";
  import { live } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";
  import MemoryFile from "./MemoryFile.svelte";

  const view = live(() => call("memory", {}));
  const files = $derived(view.value?.files ?? []);
  const chosen = $derived(choice?.project === app.projectId ? choice.tab : "global");
  const [layer, file] = $derived(
    chosen === "combined" ? [] : (files.find(([layer]) => layer === chosen) ?? files[0] ?? []),
  );

  function choose(tab = "global"): void {
    choice = { project: app.projectId, tab };
  }

  drafts.onResume(
    () => view.value?.files,
    ({ path }, files) => choose(files.find(([, file]) => file.path === path)?.[0]),
  );
</script>

<Page {view}>
  {#snippet actions()}
    <Segmented
      label={t("page.memory")}
      options={[
        ...files.map(([value]) => ({
          value,
          label: t(value === "global" ? "memory.global" : "memory.project"),
        })),
        { value: "combined", label: t("memory.combined") },
      ]}
      value={layer ?? "combined"}
      onchange={choose}
    />
  {/snippet}
  <AreaProblems area="memory" />
  {#if file}
    {#key file.id}<MemoryFile {file} />{/key}
  {:else if view.value?.text}
    <TextEditor
      text={view.value.text}
      label={t("memory.combined")}
      syntax="markdown"
      readonly
      height="max(240px, 100vh - 190px)"
    />
  {:else}
    <Empty title={t("memory.empty")} hint={t("memory.hint")} />
  {/if}
</Page>
