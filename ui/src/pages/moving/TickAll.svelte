<!-- One checkbox for several lines. -->
<script lang="ts">
  import type { Tick } from "./ticks.svelte";

  const {
    ticks,
    label,
    takes = () => true,
  }: { ticks: Tick[]; label: string; takes?: (tick: Tick) => boolean } = $props();
  const comes = (tick: Tick): boolean => tick.comesWithTheRest && takes(tick);
  const count = $derived(ticks.filter((tick) => tick.isOn).length);
  const isAll = $derived(count > 0 && ticks.every((tick) => tick.isOn || !tick.isPossible));

  function toggle(): void {
    const on = ticks.some((tick) => !tick.isOn && comes(tick));
    for (const tick of ticks) tick.isOn = on && (tick.isOn || comes(tick));
  }
</script>

<input
  type="checkbox"
  aria-label={label}
  disabled={!count && !ticks.some(comes)}
  indeterminate={count > 0 && !isAll}
  bind:checked={() => isAll, toggle}
/>
