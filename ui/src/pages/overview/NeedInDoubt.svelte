<!-- Stands where a need's row may come, at the same height, and stays if the login shell had it after all. -->
<script lang="ts">
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import type { Need } from "#/bindings";
  import { app } from "#/lib/app.svelte";
  import { t } from "#/lib/words.svelte";
  import NeedRow from "./NeedRow.svelte";

  const { need }: { need: Need } = $props();
</script>

<NeedRow {need}>
  {#snippet status()}
    {#if app.frame.shell === "known"}
      <span class="line good"><CircleCheck size={15} />{t("needs.met")}</span>
    {:else}
      <span class="muted">{t(app.frame.shell === "checking" ? "needs.checking" : "needs.unknown")}</span>
    {/if}
  {/snippet}
</NeedRow>
