<script lang="ts">
  import type { GeneralRow } from "#/bindings";
  import { app } from "#/lib/app.svelte";
  import { t } from "#/lib/words.svelte";
  import SettingRow from "../general/SettingRow.svelte";
  import ModeCards from "./ModeCards.svelte";

  const { row }: { row: GeneralRow } = $props();
  const cell = $derived(row.cells.find(({ layer }) => layer === app.layer));
  const placement = $derived(row.placements.find(({ layer }) => layer === app.layer));
</script>

{#if cell && placement}
  <div class="card">
    <SettingRow
      key={row.key}
      label={t("permissions.mode")}
      help={t("permissions.mode_help")}
      area="permissions"
      {placement}
      isBroad
    >
      <ModeCards {row} {cell} />
    </SettingRow>
  </div>
{/if}
