<!-- Opens the proxy setting over whatever is showing. -->
<script lang="ts">
  import { hasContext } from "svelte";
  import { app } from "#/lib/app.svelte";
  import { IN_PROXY_DIALOG } from "#/lib/network";
  import { t } from "#/lib/words.svelte";

  const isThere = hasContext(IN_PROXY_DIALOG);
</script>

{#if !isThere}
  <button type="button" class="link" onclick={() => (app.showsProxy = true)}>
    {t("proxy.link")}
  </button>
{/if}
