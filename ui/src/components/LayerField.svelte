<!-- Where something new is saved. With no project open there is no choice. -->
<script lang="ts">
  import type { Layer } from "#/bindings";
  import { app } from "#/lib/app.svelte";
  import { layerName, t } from "#/lib/words.svelte";
  import Segmented from "./Segmented.svelte";

  let { layer = $bindable(), layers = app.layers }: { layer: Layer; layers?: Layer[] } = $props();
</script>

{#if layers.length > 1}
  <div class="line wrap">
    <span>{t("form.save_for")}</span>
    <Segmented
      label={t("form.save_for")}
      options={layers.map((value) => ({ value, label: layerName(value) }))}
      value={layer}
      onchange={(chosen) => (layer = chosen)}
    />
  </div>
{/if}
