<!-- The fitting control for a plain setting, in one layer. -->
<script lang="ts">
  import type { Cell, JsonValue, Row } from "#/bindings";
  import Segmented from "#/components/Segmented.svelte";
  import Switch from "#/components/Switch.svelte";
  import { save } from "#/lib/changes.svelte";
  import { say } from "#/lib/words.svelte";
  import ColourControl from "./ColourControl.svelte";
  import PercentControl from "./PercentControl.svelte";

  const { row, cell, disabled }: { row: Row; cell: Cell; disabled?: boolean } = $props();
  const label = $derived(say(row.label));
  // What the layer said when typing began, so that an edit made meanwhile is noticed.
  let was: [JsonValue] | undefined;

  async function set(value: JsonValue): Promise<void> {
    await save({
      of: "setting",
      do: "set",
      key: row.key,
      layer: cell.layer,
      value,
      was: was ?? [cell.value],
    });
    was = undefined;
  }

  const onbegin = (): void => void (was ??= [cell.value]);
</script>

{#if row.kind === "switch"}
  <Switch {label} {disabled} on={cell.applies === true} onchange={set} />
{:else if row.kind === "skill_names"}
  <Switch {label} on={cell.applies !== true} onchange={(on) => set(!on)} />
{:else if row.kind === "colour"}
  <ColourControl
    {label}
    value={typeof cell.applies === "string" ? cell.applies : ""}
    {onbegin}
    onchange={set}
  />
{:else if typeof row.kind === "object" && "percent" in row.kind}
  <PercentControl {label} {...row.kind.percent} value={Number(cell.applies)} {onbegin} onchange={set} />
{:else}
  <Segmented
    {label}
    {disabled}
    options={row.options.map(({ value, label }) => ({ value, label: say(label) }))}
    value={cell.applies}
    onchange={set}
  />
{/if}
