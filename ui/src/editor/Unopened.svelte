<!-- Why a file is not shown. One that a link leads to can be asked for. -->
<script lang="ts">
  import type { Text } from "#/bindings";
  import Note from "#/components/Note.svelte";
  import { say, t } from "#/lib/words.svelte";

  const { error, onfollow }: { error: Text; onfollow: () => void } = $props();
</script>

{#if error.key === "error.behind_link"}
  <div class="stack">
    <Note tone="warn">{say(error)}</Note>
    <div><button type="button" class="button" onclick={onfollow}>{t("editor.show_anyway")}</button></div>
  </div>
{:else}
  <Note tone="bad">{say(error)}</Note>
{/if}
