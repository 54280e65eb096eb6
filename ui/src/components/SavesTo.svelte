<!-- Repeats the layer control, which a dialog covers. With no project open there is nothing to say. -->
<script lang="ts">
  import { app } from "#/lib/app.svelte";
  import { t } from "#/lib/words.svelte";

  const project = $derived(app.frame.project?.name);
</script>

{#if app.layers.length > 1 && app.layer !== "bundled" && app.layer !== "launch"}
  <span class="small clip">{t(`frame.saves_to.${app.layer}`, { project })}</span>
{/if}
