<!-- Leads to the layer in which a change would count. -->
<script lang="ts">
  import type { Layer } from "#/bindings";
  import { app } from "#/lib/app.svelte";
  import { layerName, t } from "#/lib/words.svelte";

  const { layer }: { layer: Layer } = $props();
</script>

<button type="button" class="link" onclick={() => (app.layer = layer)}>
  {t("general.change_in", { layer: layerName(layer) })}
</button>
