<script lang="ts">
  import type { LayerFile } from "#/bindings";
  import Empty from "#/components/Empty.svelte";
  import Note from "#/components/Note.svelte";
  import TextEditor from "#/editor/TextEditor.svelte";
  import Unopened from "#/editor/Unopened.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { live } from "#/lib/loading.svelte";
  import { layerName, say, short, t } from "#/lib/words.svelte";

  const { layer, file, exists }: LayerFile = $props();
  /** An id, so that a yes for one project's file does not hold for the next. */
  let followed = $state<string>();
  const stored = live(() => call("preview_document", { id: file.id, follow_link: followed === file.id }));
  const problems = $derived(app.frame.problems.filter((problem) => problem.file.id === file.id));
  const fault = $derived(problems.find((problem) => problem.message.key === "problem.syntax"));
</script>

<section class="stack" aria-label={layerName(layer)}>
  <div class="line">
    <div class="grow">
      <h2>{layerName(layer)}</h2>
      <p class="small clip" title={file.path}>{short(file.path)}</p>
    </div>
    <button
      type="button"
      class="button"
      aria-label={t("word.edit_named", { name: layerName(layer) })}
      onclick={() => app.edit(file, fault?.position?.line)}
    >
      {t("word.edit")}
    </button>
  </div>
  {#if fault}<Note tone="bad">
      {fault.position ? t("editor.at", fault.position) : ""}
      {say(fault.message)}
    </Note>{/if}
  {#if stored.error}
    <Unopened error={stored.error} onfollow={() => (followed = file.id)} />
  {:else if !exists}
    <Empty title={t("compare.no_file")} hint={t("compare.no_file_hint")} />
  {:else if stored.value}
    <TextEditor
      text={stored.value.text}
      label={layerName(layer)}
      syntax="json"
      readonly
      {problems}
      height="max(240px, 100vh - 230px)"
    />
  {/if}
</section>
