<!-- The model and thinking level that Fermi starts with. -->
<script lang="ts">
  import type { Models } from "#/bindings";
  import { app } from "#/lib/app.svelte";
  import { t } from "#/lib/words.svelte";
  import SettingRow from "../general/SettingRow.svelte";
  import ModelControl from "./ModelControl.svelte";

  const { models }: { models: Models } = $props();
  const rows = $derived([
    { key: "default_model", placement: models.model_placement },
    { key: "thinking_level", placement: models.level_placement },
  ] as const);
</script>

{#each rows as row (row.key)}
  {const label = $derived(t(`setting.${row.key}`))}
  <SettingRow {...row} {label} help={t(`setting.${row.key}.help`)} area="models">
    <ModelControl key={row.key} {label} layer={app.layer} {models} />
  </SettingRow>
{/each}
