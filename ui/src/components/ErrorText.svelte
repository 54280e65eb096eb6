<!-- An error's words, and the way to the proxy setting if that may help. -->
<script lang="ts">
  import type { Text } from "#/bindings";
  import { isNetworkError } from "#/lib/network";
  import { say } from "#/lib/words.svelte";
  import ProxyLink from "./ProxyLink.svelte";

  const { error }: { error: Text } = $props();
</script>

{say(error)}
{#if isNetworkError(error)}<ProxyLink />{/if}
