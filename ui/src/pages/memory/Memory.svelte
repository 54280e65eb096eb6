<script lang="ts">
  import AreaProblems from "#/components/AreaProblems.svelte";
  import Dialog from "#/components/Dialog.svelte";
  import Page from "#/components/Page.svelte";
  import TextEditor from "#/editor/TextEditor.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { drafts } from "#/lib/drafts.svelte";
  import { live } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";
  import MemoryFile from "./MemoryFile.svelte";

  const view = live(() => call("memory", {}));
  const [, file] = $derived(view.value?.files.find(([layer]) => layer === app.layer) ?? []);
  let showsCombined = $state(false);

  drafts.onResume(
    () => view.value?.files,
    ({ path }, files) => (app.layer = files.find(([, file]) => file.path === path)?.[0] ?? "global"),
  );
</script>

<Page {view}>
  {#snippet actions()}
    <button type="button" class="button" disabled={!view.value?.text} onclick={() => (showsCombined = true)}>
      {t("memory.combined")}
    </button>
  {/snippet}
  <AreaProblems area="memory" />
  {#if file}{#key file.id}<MemoryFile {file} />{/key}{/if}
</Page>
{#if showsCombined && view.value}
  <Dialog title={t("memory.combined")} size="wide" onclose={() => (showsCombined = false)}>
    <TextEditor
      text={view.value.text}
      label={t("memory.combined")}
      syntax="markdown"
      readonly
      height="max(240px, 100vh - 220px)"
    />
  </Dialog>
{/if}
