<script lang="ts">
  import ArrowUpRight from "@lucide/svelte/icons/arrow-up-right";
  import { openAddress } from "#/lib/changes.svelte";
  import { t } from "#/lib/words.svelte";

  const { name, url }: { name: string; url: string } = $props();
</script>

<button type="button" class="button" title={url} onclick={() => openAddress(url)}>
  {t("providers.get_named", { name })}<ArrowUpRight size={13} />
</button>
