<!-- The user's own items, or one project's. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import type { Project } from "#/bindings";
  import { app } from "#/lib/app.svelte";
  import { say, short, t } from "#/lib/words.svelte";
  import ChecklistSort from "./ChecklistSort.svelte";
  import TickAll from "./TickAll.svelte";
  import { inEvery, type Tick, without } from "./ticks.svelte";

  const { id, project, ticks }: { id: string; project: Project | null; ticks: Tick[] } = $props();
  const title = $derived(project?.name ?? t("bring.own"));
  const sorts = $derived([...new Set(ticks.map((tick) => tick.line.sort))]);
  const possible = $derived(ticks.filter((tick) => tick.isPossible).map((tick) => tick.line.warnings));
  // What holds for every line of a project is said once.
  const said = $derived(project ? inEvery(possible) : []);
  // The group may be folded, so its box takes nothing whose warning is out of sight.
  const takes = (tick: Tick): boolean => !without(tick.line.warnings, said).length;
  let isOpened = $state<boolean>();
  const isOpen = $derived(isOpened ?? (!project || project.id === app.projectId));
</script>

<section class="card" data-group={project?.name ?? ""}>
  <div class="row">
    <TickAll {ticks} {takes} label={title} />
    <button type="button" class="line grow" aria-expanded={isOpen} onclick={() => (isOpened = !isOpen)}>
      <strong>{title}</strong>
      <span class="small clip grow">{project ? short(project.path) : ""}</span>
      <span class="small">
        {t("bring.ticked", { count: ticks.filter((tick) => tick.isOn).length, total: ticks.length })}
      </span>
      {#if isOpen}<ChevronDown size={14} />{:else}<ChevronRight size={14} />{/if}
    </button>
  </div>
  {#each said as warning, index (index)}<p class="small cell">{say(warning)}</p>{/each}
  {#if isOpen}
    {#each sorts as sort (sort)}
      <ChecklistSort {id} {sort} {said} ticks={ticks.filter((tick) => tick.line.sort === sort)} />
    {/each}
  {/if}
</section>

<style>
  .row {
    gap: var(--s2);
  }
  .cell {
    padding: 0 var(--s4) 10px 40px;
    border-top: 0;
  }
</style>
