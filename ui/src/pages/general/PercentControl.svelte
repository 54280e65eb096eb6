<script lang="ts">
  import { Editing } from "./editing.svelte";

  interface Props {
    label: string;
    min: number;
    max: number;
    value: number;
    onbegin: () => void;
    onchange: (value: number) => Promise<void>;
  }

  const { label, min, max, value, onbegin, onchange }: Props = $props();
  const percent = new Editing(
    () => value,
    () => ({ onbegin, onchange }),
  );
  let pause: ReturnType<typeof setTimeout>;

  /** Each arrow key is a change, and one save serves a run of them. */
  function commitSoon(): void {
    clearTimeout(pause);
    pause = setTimeout(percent.commit, 150);
  }
</script>

<div class="line">
  <input type="range" aria-label={label} {min} {max} bind:value={percent.value} onchange={commitSoon} />
  <input
    type="number"
    aria-label="{label} (%)"
    {min}
    {max}
    bind:value={percent.value}
    onchange={percent.commit}
  />
  <span class="muted">%</span>
</div>

<style>
  [type="range"] {
    width: 132px;
  }
  div [type="number"] {
    width: 48px;
    text-align: end;
  }
  input::-webkit-inner-spin-button {
    display: none;
  }
</style>
