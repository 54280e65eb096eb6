<!-- Keys that the user already has, in their shell or in a .env file. -->
<script lang="ts">
  import type { Provider } from "#/bindings";
  import { save } from "#/lib/changes.svelte";
  import { t } from "#/lib/words.svelte";
  import { describeKey } from "./words";

  const { providers }: { providers: Provider[] } = $props();
</script>

{#each providers as { id, name, offers } (id)}
  {#each offers as offer (offer.name)}
    <div class="row">
      <div class="grow">
        <strong>{t("providers.found_key", { name })}</strong>
        <p class="small">{describeKey(offer)}</p>
      </div>
      <button
        type="button"
        class="button"
        onclick={() => save({ of: "provider", do: "use_offer", id, variable: offer.name })}
      >
        {t("providers.use_key")}
      </button>
    </div>
  {/each}
{/each}
