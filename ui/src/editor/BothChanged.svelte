<script lang="ts">
  import Dialog from "#/components/Dialog.svelte";
  import { reporting } from "#/lib/changes.svelte";
  import { short, t } from "#/lib/words.svelte";
  import type { OpenDocument } from "./document.svelte";
  import TextEditor from "./TextEditor.svelte";

  const { opened, onsaved }: { opened: OpenDocument; onsaved?: () => void } = $props();

  async function save(choice: "both" | "mine"): Promise<boolean> {
    if (await opened.save(choice)) onsaved?.();
    return false;
  }
</script>

{#if opened.isContested}
  <Dialog
    title={t("editor.both_changed")}
    subtitle={short(opened.file.path)}
    size="wide"
    action={t("editor.keep_both")}
    onclose={() => (opened.isContested = false)}
    onsubmit={() => save("both")}
  >
    <p>{t("editor.both_changed_hint")}</p>
    <div class="columns">
      {#each [{ label: t("editor.theirs"), text: opened.theirs }, { label: t("editor.mine"), text: opened.text }] as { label, text } (label)}
        <div class="stack">
          <strong>{label}</strong><TextEditor {text} {label} syntax="plain" readonly height="40vh" />
        </div>
      {/each}
    </div>
    {#snippet tools()}
      <button type="button" class="button" onclick={() => reporting(save("mine"))}>
        {t("editor.only_mine")}
      </button>
    {/snippet}
  </Dialog>
{/if}
