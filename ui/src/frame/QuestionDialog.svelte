<script lang="ts">
  import Dialog from "#/components/Dialog.svelte";
  import Diff from "#/components/Diff.svelte";
  import Note from "#/components/Note.svelte";
  import { app } from "#/lib/app.svelte";
  import type { Question } from "#/lib/changes.svelte";
  import { say, t } from "#/lib/words.svelte";
  import Unportable from "./Unportable.svelte";

  const { question }: { question: Question } = $props();
  const MOST_SHOWN = 50;
  const onclose = (): void => question.answer(false);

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
  {const { summary, results, differences, cautions, notes, diffs } = $derived(question.proposal)}
  {const { instead } = $derived(question)}
  <Dialog
    title={t("question.title")}
    subtitle={t("question.result", { summary })}
    action={t(instead ? "question.save_shared" : "question.apply")}
    {onclose}
    onsubmit={agree}
  >
    {#if cautions.length}<Note tone="warn">
        <ul class={{ bullets: cautions.length > 1 }}>
          {#each cautions.slice(0, MOST_SHOWN) as caution, index (index)}<li>{say(caution)}</li>{/each}
          {#if cautions.length > MOST_SHOWN}<li>
              {t("word.and_more", { count: cautions.length - MOST_SHOWN })}
            </li>{/if}
        </ul>
      </Note>{/if}
    <Unportable found={question.proposal.unportable} onportable={() => question.answer("portable")} />
    <!-- The notes and the lines are those of the layer first chosen, which the main button leaves alone. -->
    {#if instead}
      <p>{t("question.save_shared_hint")}</p>
    {:else}
      {#if differences.length}
        {const project = $derived(app.frame.project?.name)}
        <div>
          <p><strong>{project ? t("question.results_in", { project }) : t("question.results")}</strong></p>
          <ul class={{ bullets: results.length > 1 }}>
            {#each results as result, index (index)}<li>{say(result)}</li>{/each}
          </ul>
        </div>
      {:else}
        {#each results as result, index (index)}<p><strong>{say(result)}</strong></p>{/each}
      {/if}
      {#each notes as note, index (index)}<p>{say(note)}</p>{/each}
      <Diff {diffs} />
    {/if}
    {#snippet tools()}
      {#if instead}<button type="button" class="button" onclick={() => question.answer(true)}>
          {t("question.save_anyway")}
        </button>{/if}
    {/snippet}
  </Dialog>
{/if}
