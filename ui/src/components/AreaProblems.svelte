<!-- A page's problems that have no row to stand beside, or one so far down a list that nobody would find it. -->
<script lang="ts">
  import type { Area } from "#/bindings";
  import { app } from "#/lib/app.svelte";
  import ProblemList from "./ProblemList.svelte";

  const { area, subjects = [] }: { area: Area; subjects?: string[] } = $props();
  const placed = $derived(new Set<string | null>(subjects));
</script>

<ProblemList
  problems={app.frame.problems.filter((problem) => problem.area === area && !placed.has(problem.subject))}
/>
