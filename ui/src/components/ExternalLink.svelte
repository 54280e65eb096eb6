<script lang="ts">
  import ArrowUpRight from "@lucide/svelte/icons/arrow-up-right";
  import { openAddress } from "#/lib/changes.svelte";

  const { url, label }: { url: string; label: string } = $props();
</script>

<button type="button" class="link" title={url} onclick={() => openAddress(url)}>
  {label}<ArrowUpRight size={13} />
</button>
