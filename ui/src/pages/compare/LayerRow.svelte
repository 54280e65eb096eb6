<script lang="ts">
  import type { Layer, Row } from "#/bindings";
  import { app } from "#/lib/app.svelte";
  import { repair } from "#/lib/changes.svelte";
  import { layerName, say, showsDetails, sourceName, t } from "#/lib/words.svelte";
  import CellEditor from "./CellEditor.svelte";
  import CellValue from "./CellValue.svelte";

  const { row }: { row: Row } = $props();
  const label = $derived(say(row.label));
  const uses = $derived(say(row.shown));
  let editing = $state.raw<{ anchor: HTMLElement; layer: Layer }>();
  const edited = $derived(row.cells.find((cell) => cell.layer === editing?.layer));
</script>

<tr data-key={row.key}>
  <th scope="row" title={showsDetails() ? row.key : undefined}>{label}</th>
  {#each row.cells as { layer, state, shown } (layer)}
    {const words = $derived(shown ? say(shown) : "·")}
    <td class="value" data-layer={layer} data-state={state}>
      {#if layer === "launch" || (row.global_only && layer !== "global" && !shown)}
        {#if shown}<CellValue {state} {words} />{:else}<span class="for-readers">
            {t("state.absent")}
          </span>{/if}
      {:else}
        <button
          type="button"
          title={shown ? `${words} (${t(`state.${state}`)})` : t("compare.set_here")}
          aria-label="{label}, {layerName(layer)}: {shown ? words : ''} ({t(`state.${state}`)})"
          onclick={(event) => (editing = { anchor: event.currentTarget, layer })}
        >
          <CellValue {state} {words} />
        </button>
      {/if}
      {#if editing && edited?.layer === layer}<CellEditor
          {row}
          cell={edited}
          anchor={editing.anchor}
          onclose={() => (editing = undefined)}
        />{/if}
    </td>
  {/each}
  <td class={["uses", { muted: row.source === "default" }]} title="{uses} ({sourceName(row.source)})">
    {uses}
  </td>
</tr>
{#each row.cells as cell (cell.layer)}
  {#if cell.why_ignored}
    {const problem = $derived(app.frame.problems.find(({ id }) => id === cell.problem))}
    <tr class="why">
      <td colspan={row.cells.length + 1} class="small">
        <span class="warn">{say(cell.why_ignored)}</span>
        {#if problem?.repair}<button type="button" class="link" onclick={() => repair(problem.id)}>
            {say(problem.repair.label)}
          </button>{/if}
      </td>
      <td class="uses"></td>
    </tr>
  {/if}
{/each}

<style>
  th,
  .uses {
    line-height: 1.35;
  }
  tr td.value {
    position: relative;
    padding: 2px 6px;
  }
  .value > button {
    display: block;
    width: 100%;
    padding: 3px 0;
    border-radius: var(--radius);
  }
  .value > button:hover {
    background: var(--hover);
  }
  .uses {
    border-left: 1px solid var(--line);
  }
  .uses:not(.muted) {
    font-weight: 600;
  }
  tr.why.why > td {
    height: auto;
    padding-block: 0 var(--s2);
    border-top: 0;
  }
</style>
