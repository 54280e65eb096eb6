<!-- Keys that the user already has, in their shell or in a .env file. -->
<script lang="ts">
  import type { Provider } from "#/bindings";
  import KeyOffer from "./KeyOffer.svelte";

  const { providers }: { providers: Provider[] } = $props();
</script>

{#each providers as provider (provider.id)}
  {#each provider.offers as offer (`${offer.name} ${offer.ending}`)}<KeyOffer {provider} {offer} />{/each}
{/each}
