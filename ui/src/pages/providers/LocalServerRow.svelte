<!-- A local server that is running, and could be connected. -->
<script lang="ts">
  import type { LocalServer } from "#/bindings";
  import { t } from "#/lib/words.svelte";
  import LocalModels from "./LocalModels.svelte";
  import Logo from "./Logo.svelte";

  const { server, onlook, onedit }: { server: LocalServer; onlook: () => void; onedit?: () => void } =
    $props();
</script>

<div class="cell branded" data-name={server.name}>
  <Logo id={server.id} kind="local" />
  <div class="line">
    <strong>{server.name}</strong>
    <span class="tag">{t("providers.running")}</span>
    <span class="grow"></span>
    {#if onedit}<button type="button" class="link" onclick={onedit}>
        {t("providers.set_up_by_hand")}
      </button>{/if}
  </div>
  <LocalModels {server} {onlook} />
</div>
