<!-- The name that a server is added under, and what to do if it is taken. -->
<script lang="ts">
  import type { Layer } from "#/bindings";
  import Segmented from "#/components/Segmented.svelte";
  import { t } from "#/lib/words.svelte";
  import type { Choice } from "./choices.svelte";

  const { choice, layer, warning }: { choice: Choice; layer: Layer; warning: string } = $props();
</script>

<div class="line">
  {#if !choice.form}
    <label class="line grow">
      <span>{t("form.name")}</span><input bind:value={() => choice.name, (name) => (choice.name = name)} />
    </label>
  {/if}
  {#if choice.clashes(layer)}
    <Segmented
      label={warning}
      options={(["rename", "replace"] as const).map((value) => ({ value, label: t(`mcp.${value}`) }))}
      value={choice.onClash}
      onchange={(way) => (choice.onClash = way)}
    />
  {/if}
</div>
{#if choice.clashes(layer)}<p class="small warn">{warning}</p>{/if}

<style>
  span {
    flex: none;
    font-weight: 500;
  }
</style>
