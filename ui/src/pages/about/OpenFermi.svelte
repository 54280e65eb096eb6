<!-- The button that opens Fermi. Its dialog is one of the frame's overlays, which load after the first paint. -->
<script lang="ts">
  import { app } from "#/lib/app.svelte";
  import { t } from "#/lib/words.svelte";
  import { openFermi } from "./opening";

  const { primary = false }: { primary?: boolean } = $props();
</script>

<button type="button" class={["button", { primary }]} onclick={() => openFermi({ what: "terminal" })}>
  {t(app.frame.project ? "open.here" : "open.in_folder")}
</button>
