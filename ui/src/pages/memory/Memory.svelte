<script lang="ts" module>
  let chosen = $state<string>("project");
</script>

<script lang="ts">
  import AreaProblems from "#/components/AreaProblems.svelte";
  import Empty from "#/components/Empty.svelte";
  import Page from "#/components/Page.svelte";
  import Segmented from "#/components/Segmented.svelte";
  import TextEditor from "#/editor/TextEditor.svelte";
  import { call } from "#/lib/api";
  import { live } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";
  import MemoryFile from "./MemoryFile.svelte";

  const view = live(() => call("memory", {}));
  const files = $derived(view.value?.files ?? []);
  const [layer, file] = $derived(
    chosen === "combined" ? [] : (files.find(([layer]) => layer === chosen) ?? files[0] ?? []),
  );
</script>

<Page {view}>
  {#snippet actions()}
    <Segmented
      label={t("page.memory")}
      options={[...files.map(([layer]): string => layer), "combined"].map((value) => ({
        value,
        label: t(`memory.${value}`),
      }))}
      value={layer ?? "combined"}
      onchange={(value) => (chosen = value)}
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
