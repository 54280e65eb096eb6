<script lang="ts">
  import type { Problem } from "#/bindings";
  import More from "./More.svelte";
  import ProblemRow from "./ProblemRow.svelte";

  const {
    problems,
    first = 3,
    dismissed,
  }: { problems: Problem[]; first?: number; dismissed?: boolean } = $props();
  let shown = $derived(first);
</script>

{#if problems.length}
  <div class="stack">
    <div class="card">
      {#each problems.slice(0, shown) as problem (problem.id)}<ProblemRow {problem} {dismissed} />{/each}
    </div>
    <More bind:shown total={problems.length} eager={false} />
  </div>
{/if}
