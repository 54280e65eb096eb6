<script lang="ts">
  import DiscardQuestion from "#/components/DiscardQuestion.svelte";
  import DocumentDialog from "#/editor/DocumentDialog.svelte";
  import StrandedDialog from "#/editor/StrandedDialog.svelte";
  import { app } from "#/lib/app.svelte";
  import { feedback, reporting } from "#/lib/changes.svelte";
  import { t } from "#/lib/words.svelte";
  import OpeningDialog from "#/pages/about/OpeningDialog.svelte";
  import ChangeDialog from "#/pages/history/ChangeDialog.svelte";
  import ChecklistDialog from "#/pages/moving/ChecklistDialog.svelte";
  import ConnectNeeded from "#/pages/providers/ConnectNeeded.svelte";
  import ProxyDialog from "#/pages/providers/ProxyDialog.svelte";
  import OutcomeDialog from "./OutcomeDialog.svelte";
  import QuestionDialog from "./QuestionDialog.svelte";
  import SearchAll from "./SearchAll.svelte";
  import Toast from "./Toast.svelte";

  const onclose = (): void => (app.overlay = undefined);

  // A yes meant for one project must not land in the next.
  $effect(() => {
    void app.projectId;
    return () => feedback.question?.answer(false);
  });
</script>

{#each app.overlay ? [app.overlay] : [] as overlay (overlay)}
  {#if overlay.kind === "search"}
    <SearchAll {onclose} />
  {:else if overlay.kind === "connect"}
    <ConnectNeeded id={overlay.provider} custom={null} {onclose} />
  {:else if overlay.kind === "checklist"}
    <ChecklistDialog name={overlay.name} source={overlay.source} {onclose} />
  {:else if overlay.kind === "outcome"}
    <OutcomeDialog outcome={overlay.outcome} {onclose} />
  {:else if overlay.kind === "document"}
    <DocumentDialog file={overlay.file} line={overlay.line} template={overlay.template} {onclose} />
  {:else if overlay.kind === "stranded"}
    <StrandedDialog path={overlay.path} text={overlay.text} {onclose} />
  {:else if overlay.kind === "opening"}
    <OpeningDialog {overlay} {onclose} />
  {:else}
    <ChangeDialog entry={overlay.entry} title={overlay.title} {onclose} />
  {/if}
{/each}
{#if app.showsProxy}<ProxyDialog onclose={() => (app.showsProxy = false)} />{/if}
{#each feedback.question ? [feedback.question] : [] as question (question)}<QuestionDialog
    {question}
  />{/each}
{#if app.wanted}
  <DiscardQuestion
    why={t("unsaved.other_project", { name: app.wanted.project?.name ?? t("frame.no_project") })}
    onkeep={() => (app.wanted = undefined)}
    ondiscard={() => reporting(app.openWanted())}
  />
{/if}
<Toast />
