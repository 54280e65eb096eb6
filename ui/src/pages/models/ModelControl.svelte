<!-- The control for any setting that names a model or a thinking level. -->
<script lang="ts">
  import type { Layer, Models } from "#/bindings";
  import Segmented from "#/components/Segmented.svelte";
  import { save } from "#/lib/changes.svelte";
  import { say, t } from "#/lib/words.svelte";
  import ModelPicker from "./ModelPicker.svelte";

  const { key, label, layer, models }: { key: string; label: string; layer: Layer; models: Models } =
    $props();
  const { model, level } = $derived(models.in_use);
  const assignment = $derived([...models.tiers, ...models.pins].find((assignment) => assignment.key === key));
  const isPin = $derived(models.pins.some((pin) => pin.key === key));

  function pickLevel(select: HTMLSelectElement): void {
    if (!assignment) return;
    void save({ of: "model", do: "pick", key, layer, name: assignment.name, level: select.value });
    select.value = assignment.level;
  }
</script>

{#if key === "default_model"}
  <ModelPicker {key} {layer} {label} name={model?.name ?? ""} shown={model?.label ?? t("models.choose")} />
{:else if key === "thinking_level" && models.levels.length}
  <Segmented
    {label}
    options={models.levels.map(({ value, label }) => ({ value, label: say(label) }))}
    value={level}
    onchange={(value) => save({ of: "setting", do: "set", key, layer, value })}
  />
{:else if key === "thinking_level"}
  <span class="muted">{t(models.in_use.always_thinks ? "models.always_high" : "models.no_levels")}</span>
{:else if assignment}
  <div class="line">
    {#if assignment.levels.length > 1}
      <span class="small" aria-hidden="true">{t("setting.thinking_level")}</span>
      <select
        aria-label={t("models.level_of", { name: label })}
        value={assignment.level}
        onchange={(event) => pickLevel(event.currentTarget)}
      >
        {#each assignment.levels as option (option.value)}<option value={option.value}>
            {say(option.label)}
          </option>{/each}
      </select>
    {/if}
    <ModelPicker
      {key}
      {layer}
      {label}
      name={assignment.name}
      shown={assignment.model_label || t(isPin ? "models.by_task" : "models.same_as_main")}
    />
  </div>
{/if}

<style>
  select {
    width: 112px;
  }
</style>
