<script lang="ts">
  import { untrack } from "svelte";
  import type { FileRef } from "#/bindings";
  import Note from "#/components/Note.svelte";
  import BothChanged from "#/editor/BothChanged.svelte";
  import { OpenDocument } from "#/editor/document.svelte";
  import MarkdownEditor from "#/editor/MarkdownEditor.svelte";
  import Unopened from "#/editor/Unopened.svelte";
  import { app } from "#/lib/app.svelte";
  import { reporting, save } from "#/lib/changes.svelte";
  import { short, showsDetails, t } from "#/lib/words.svelte";

  const { file }: { file: FileRef } = $props();
  const opened = untrack(() => new OpenDocument(file));
  const title = $derived(
    app.layer === "project" ? t("memory.project", { project: app.frame.project?.name }) : t("memory.global"),
  );
  const loaded = opened.watch();

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== "s" || !(event.metaKey || event.ctrlKey)) return;
    event.preventDefault();
    if (opened.changed) void reporting(opened.save());
  }
</script>

<svelte:window {onkeydown} />

{#if loaded.error}
  <Unopened error={loaded.error} onfollow={() => (opened.followsLink = true)} />
{:else if loaded.value}
  <div class="stack">
    <h2 class="for-readers">{title}</h2>
    <MarkdownEditor
      bind:text={opened.text}
      label={showsDetails() ? short(file.path) : title}
      hint={t("memory.hint")}
      height="max(160px, 100vh - 330px)"
    />
    {#if opened.changed && opened.theirs !== opened.base}<Note tone="warn">
        {t("memory.changed_meanwhile")}
      </Note>{/if}
    <div class="line">
      <button
        type="button"
        class="button primary"
        disabled={!opened.changed}
        onclick={() => reporting(opened.save())}
      >
        {t("word.save")}
      </button>
      {#if opened.changed}
        <button type="button" class="button" onclick={() => opened.revert()}>{t("memory.discard")}</button>
        <span class="small">{t("memory.unsaved")}</span>
      {/if}
      <span class="grow"></span>
      {#if opened.theirs}
        <button
          type="button"
          class="quiet"
          onclick={() => save({ of: "document", do: "delete", id: file.id })}
        >
          {t("memory.delete")}
        </button>
      {/if}
    </div>
  </div>
  <BothChanged {opened} />
{/if}
