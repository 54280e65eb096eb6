<script lang="ts">
  import ProblemList from "#/components/ProblemList.svelte";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { perform, reporting } from "#/lib/changes.svelte";
  import { t } from "#/lib/words.svelte";

  const needed = $derived(new Set(app.frame.needs.flatMap((need) => need.problems)));
  const problems = $derived(app.frame.problems.filter(({ id }) => !needed.has(id)));
  const pressing = $derived(problems.filter((problem) => problem.severity !== "note"));
  const notes = $derived(problems.filter((problem) => problem.severity === "note"));
  const { dismissed } = $derived(app.frame);
  let open = $state<"notes" | "dismissed">();
  const fixAll = (): Promise<unknown> => reporting(perform((consent) => call("repair_all", { consent })));
</script>

{#if pressing.length}
  <Section title={t("word.problem_count", { count: pressing.length })}>
    {#snippet actions()}
      {#if pressing.some((problem) => problem.repair?.certain)}
        <button
          type="button"
          class={["button", { primary: app.frame.startup === "crash" || app.frame.startup === "setup" }]}
          onclick={fixAll}
        >
          {t("overview.fix_all")}
        </button>
      {/if}
    {/snippet}
    <ProblemList problems={pressing} first={6} />
  </Section>
{/if}
{#if notes.length || dismissed.length}
  <div class="stack quietly">
    <div class="line">
      {#each [["notes", notes.length], ["dismissed", dismissed.length]] as const as [kind, count] (kind)}
        {#if count}
          <button
            type="button"
            class="quiet"
            aria-expanded={open === kind}
            onclick={() => (open = open === kind ? undefined : kind)}
          >
            {t(`overview.${kind}`, { count })}
          </button>
        {/if}
      {/each}
    </div>
    {#if open}<ProblemList
        problems={open === "notes" ? notes : dismissed}
        dismissed={open === "dismissed"}
        first={10}
      />{/if}
  </div>
{/if}

<style>
  .quietly {
    margin: calc(-1 * var(--s3)) 0 calc(-1 * var(--s2));
  }
  .line {
    margin-left: -6px;
  }
  .quiet::before {
    content: "›";
  }
  [aria-expanded="true"]::before {
    rotate: 90deg;
  }
</style>
