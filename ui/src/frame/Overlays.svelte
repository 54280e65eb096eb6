<script lang="ts">
  import DocumentDialog from "#/editor/DocumentDialog.svelte";
  import { app } from "#/lib/app.svelte";
  import { feedback } from "#/lib/changes.svelte";
  import ChangeDialog from "#/pages/history/ChangeDialog.svelte";
  import QuestionDialog from "./QuestionDialog.svelte";
  import SearchAll from "./SearchAll.svelte";
  import Toast from "./Toast.svelte";

  const onclose = (): void => (app.overlay = undefined);
</script>

{#each app.overlay ? [app.overlay] : [] as overlay (overlay)}
  {#if overlay.kind === "search"}
    <SearchAll {onclose} />
  {:else if overlay.kind === "document"}
    <DocumentDialog file={overlay.file} line={overlay.line} {onclose} />
  {:else}
    <ChangeDialog entry={overlay.entry} title={overlay.title} {onclose} />
  {/if}
{/each}
{#each feedback.question ? [feedback.question] : [] as question (question)}<QuestionDialog
    {question}
  />{/each}
<Toast />
