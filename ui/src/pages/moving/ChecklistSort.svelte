<!-- The items of one sort, with those that need a look first. -->
<script lang="ts">
  import type { ItemSort, Prospect, Text } from "#/bindings";
  import More from "#/components/More.svelte";
  import { say, t } from "#/lib/words.svelte";
  import ChecklistLine from "./ChecklistLine.svelte";
  import TickAll from "./TickAll.svelte";
  import { inEvery, type Tick } from "./ticks.svelte";

  const { id, sort, ticks, said }: { id: string; sort: ItemSort; ticks: Tick[]; said: Text[] } = $props();
  const ORDER: Prospect[] = ["clashes", "needs_answer", "impossible", "changed", "as_is", "already_there"];
  const rank = (tick: Tick): number => ORDER.indexOf(tick.line.prospect);
  const ranked = $derived(ticks.toSorted((one, other) => rank(one) - rank(other)));
  const title = $derived(t(`bring.sorts.${sort}`));
  const possible = $derived(ticks.filter((tick) => tick.isPossible));
  // A change that all of them undergo is said once.
  const shared = $derived(possible.length > 1 ? inEvery(possible.map((tick) => tick.line.changes)) : []);
  let shown = $state(6);
</script>

<div data-sort={sort}>
  <div class="line head">
    <TickAll {ticks} label={title} />
    <h3 class="grow">{title}</h3>
    <span class="small">
      {t("bring.ticked", { count: ticks.filter((tick) => tick.isOn).length, total: ticks.length })}
    </span>
  </div>
  {#if shared.length}
    <div class="small shared">
      {t("bring.each")}
      <ul class="bullets">
        {#each shared as change, index (index)}<li>{say(change)}</li>{/each}
      </ul>
    </div>
  {/if}
  <ul>
    {#each ranked.slice(0, shown) as tick (tick)}<ChecklistLine
        {id}
        {tick}
        said={[...said, ...shared]}
      />{/each}
  </ul>
  {#if shown < ticks.length}<div class="more">
      <More bind:shown total={ticks.length} eager={false} />
    </div>{/if}
</div>

<style>
  [data-sort] {
    padding: var(--s2) 0 var(--s1);
  }
  .head {
    padding: 2px var(--s4);
  }
  .shared {
    padding: 2px var(--s4) var(--s1) 40px;
  }
  .more {
    padding: var(--s1) 0 var(--s1) 64px;
  }
</style>
