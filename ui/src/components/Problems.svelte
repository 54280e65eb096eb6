<!-- The problems of one setting or item, beside it. -->
<script lang="ts">
  import type { Area } from "#/bindings";
  import { app } from "#/lib/app.svelte";
  import ProblemRow from "./ProblemRow.svelte";

  const {
    area,
    subject,
    path,
    onedit,
  }: { area: Area; subject: string; path?: string; onedit?: () => unknown } = $props();
  const problems = $derived(
    app.problemsOf(area, subject).filter((problem) => !path || problem.file.path === path),
  );
</script>

{#each problems as problem (problem.id)}<ProblemRow {problem} inline {onedit} />{/each}
