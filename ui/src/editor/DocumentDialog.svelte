<!-- Any file as text, checked by Fermi's rules while it is typed. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { FileRef } from "#/bindings";
  import Dialog from "#/components/Dialog.svelte";
  import Note from "#/components/Note.svelte";
  import { call } from "#/lib/api";
  import { showInFolder } from "#/lib/changes.svelte";
  import { derivedJob, paused } from "#/lib/loading.svelte";
  import { fileName, say, short, t } from "#/lib/words.svelte";
  import BothChanged from "./BothChanged.svelte";
  import { OpenDocument } from "./document.svelte";
  import TextEditor from "./TextEditor.svelte";
  import Unopened from "./Unopened.svelte";

  interface Props {
    file: FileRef;
    line?: number;
    template?: string;
    onclose: () => void;
  }

  const { file, line = 1, template, onclose }: Props = $props();
  const opened = untrack(() => new OpenDocument(file, template));
  const syntax = opened.file.path.endsWith(".json")
    ? "json"
    : opened.file.path.endsWith(".md")
      ? "markdown"
      : "plain";
  const loaded = opened.watch();
  const typed = paused(() => (loaded.value ? opened.text : undefined), 150);
  const checked = derivedJob(async () =>
    typed.value === undefined ? undefined : call("check_document", { id: file.id, text: typed.value }),
  );
  const problems = $derived((checked.value ?? []).filter((problem) => problem.severity !== "note"));
</script>

<Dialog
  title={fileName(opened.file.path)}
  subtitle={short(opened.file.path)}
  size="wide"
  disabled={!opened.changed}
  changed={opened.isTyped}
  keepsDraft
  {onclose}
  onsubmit={() => opened.save()}
  ondiscard={() => opened.revert()}
>
  {#if loaded.value}
    <TextEditor
      bind:text={opened.text}
      label={t("editor.text")}
      {syntax}
      {problems}
      {line}
      height="min(440px, 100vh - 290px)"
    />
  {/if}
  <div class="stack verdict">
    {#if loaded.error}
      <Unopened error={loaded.error} onfollow={() => (opened.followsLink = true)} />
    {:else if checked.error}
      <Note tone="bad">{say(checked.error)}</Note>
    {:else if checked.value}
      {#each problems.slice(0, 20) as problem (problem.id)}
        <Note tone={problem.severity === "error" ? "bad" : "warn"}>
          {#if problem.position}<strong>{t("editor.at", problem.position)}</strong>{/if}
          {say(problem.message)}
        </Note>
      {:else}
        <Note tone="good">{t("editor.fine")}</Note>
      {/each}
    {/if}
  </div>
  {#snippet tools()}
    <button type="button" class="quiet" onclick={() => showInFolder(file.id)}>
      {t("word.show_in_folder")}
    </button>
  {/snippet}
</Dialog>
<BothChanged {opened} onsaved={onclose} />

<style>
  .verdict {
    min-height: 36px;
  }
</style>
