<!-- The buttons that open Fermi. Their dialog is one of the frame's overlays, which load after the first paint. -->
<script lang="ts">
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { live } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";
  import { openFermi } from "./opening";

  const { primary = false }: { primary?: boolean } = $props();
  const hasVsCode = live((control) => call("has_vs_code", {}, control));
</script>

<button type="button" class={["button", { primary }]} onclick={() => openFermi({ what: "terminal" })}>
  {t(app.frame.project ? "open.here" : "open.in_folder")}
</button>
{#if hasVsCode.value}
  <button type="button" class="button" onclick={() => openFermi({ what: "vs_code" })}>
    {t("open.vs_code")}
  </button>
{/if}
