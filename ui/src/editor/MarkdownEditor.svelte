<script lang="ts">
  import Segmented from "#/components/Segmented.svelte";
  import { t } from "#/lib/words.svelte";
  import Markdown from "./Markdown.svelte";
  import TextEditor from "./TextEditor.svelte";

  let {
    text = $bindable(),
    label,
    hint,
    height,
  }: { text: string; label: string; hint?: string; height?: string } = $props();
  let previews = $state(false);
</script>

<div class="stack">
  <div class="line">
    <span class="grow label">{label}</span>
    <Segmented
      label={t("editor.mode")}
      options={[
        { value: false, label: t("editor.write") },
        { value: true, label: t("editor.preview") },
      ]}
      value={previews}
      onchange={(chosen) => (previews = chosen)}
    />
  </div>
  {#if previews}<Markdown {text} {label} {height} />{:else}<TextEditor
      bind:text
      {label}
      {hint}
      {height}
      syntax="markdown"
    />{/if}
</div>

<style>
  .label {
    font-weight: 500;
  }
</style>
