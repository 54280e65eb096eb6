<!-- One checkbox for several lines. -->
<script lang="ts">
  import type { Tick } from "./ticks.svelte";

  const { ticks, label }: { ticks: Tick[]; label: string } = $props();
  const count = $derived(ticks.filter((tick) => tick.isOn).length);
  const isAll = $derived(count > 0 && ticks.every((tick) => tick.isOn || !tick.isPossible));

  function toggle(): void {
    const on = ticks.some((tick) => !tick.isOn && tick.comesWithTheRest);
    for (const tick of ticks) tick.isOn = on && (tick.isOn || tick.comesWithTheRest);
  }
</script>

<input
  type="checkbox"
  aria-label={label}
  disabled={!count && !ticks.some((tick) => tick.comesWithTheRest)}
  indeterminate={count > 0 && !isAll}
  bind:checked={() => isAll, toggle}
/>
