<script lang="ts">
  import type { Outcome } from "#/bindings";
  import Dialog from "#/components/Dialog.svelte";
  import Diff from "#/components/Diff.svelte";
  import Fold from "#/components/Fold.svelte";
  import Note from "#/components/Note.svelte";
  import { app } from "#/lib/app.svelte";
  import type { Question } from "#/lib/changes.svelte";
  import { say, t } from "#/lib/words.svelte";
  import Sentences from "./Sentences.svelte";
  import Unportable from "./Unportable.svelte";

  const { question }: { question: Question } = $props();
  /** More would push the cautions out of sight. */
  const LEADING = 5;
  const onclose = (): void => question.answer(false);

  /** A new rule that allows something is its own caution, and is listed only there. */
  function besidesCautions({ results, differences, cautions }: Outcome): Outcome["results"] {
    const said = cautions.map(say);
    return results.filter((_, index) => {
      const difference = differences[index];
      return !(
        difference?.kind === "rule" &&
        difference.change === "added" &&
        said.includes(say(difference.label))
      );
    });
  }

  function agree(): boolean {
    question.answer(("instead" in question && question.instead) || true);
    return false;
  }
</script>

{#if "clash" in question}
  <Dialog
    title={t("question.clash")}
    size="narrow"
    action={t("question.use_mine")}
    {onclose}
    onsubmit={agree}
  >
    <p>{say(question.clash)}</p>
  </Dialog>
{:else}
  {const { summary, differences, cautions, notes, files, diffs } = $derived(question.proposal)}
  {const { instead } = $derived(question)}
  <Dialog
    title={t("question.title")}
    action={t(instead ? "question.save_shared" : "question.apply")}
    {onclose}
    onsubmit={agree}
  >
    {const untold = $derived(besidesCautions(question.proposal))}
    {const project = $derived(app.frame.project?.name)}
    <!-- The results, notes and lines are those of the layer first chosen, which the main button leaves alone. -->
    {#if instead}
      <p class="effect">{t("question.save_shared_hint")}</p>
    {:else if differences.length && untold.length}
      <div>
        {#if project}<p class="small">{t("question.results_in", { project })}</p>{/if}
        <div class="effect"><Sentences all={untold} first={LEADING} /></div>
      </div>
    {:else}
      <div>
        <p class="effect">{t("question.result", { summary })}</p>
        <Sentences all={untold} />
      </div>
    {/if}
    {#if cautions.length}<Note tone="warn"><Sentences all={cautions} /></Note>{/if}
    <Unportable found={question.proposal.unportable} onportable={() => question.answer("portable")} />
    {#if !instead}
      {#if notes.length}<div class="muted"><Sentences all={notes} /></div>{/if}
      {#if diffs.length}<Fold label={t("question.files", { count: files.length })}>
          <Diff {diffs} />
        </Fold>{/if}
    {/if}
    {#snippet tools()}
      {#if instead}<button type="button" class="button" onclick={() => question.answer(true)}>
          {t("question.save_anyway")}
        </button>{/if}
    {/snippet}
  </Dialog>
{/if}

<style>
  .effect {
    font-size: 14px;
    font-weight: 500;
  }
</style>
