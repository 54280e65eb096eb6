<script lang="ts">
  import type { Provider, Variable } from "#/bindings";
  import { save } from "#/lib/changes.svelte";
  import { t } from "#/lib/words.svelte";
  import { Connecting } from "./connecting.svelte";
  import ConnectResult from "./ConnectResult.svelte";
  import Logo from "./Logo.svelte";
  import { describeKey } from "./words";

  const { provider, offer }: { provider: Provider; offer: Variable } = $props();
  const connecting = new Connecting(() => [provider.id, offer.ending]);
  const store = (): Promise<boolean | undefined> =>
    save({ of: "provider", do: "use_offer", id: provider.id, variable: offer.name });
</script>

<div class="cell branded">
  <Logo id={provider.id} kind={provider.access} />
  <div class="line">
    <div class="grow">
      <strong>{t("providers.found_key", { name: provider.name })}</strong>
      <p class="small">{describeKey(offer)}</p>
    </div>
    <button
      type="button"
      class="button"
      onclick={() => connecting.connect(provider.id, { offered: offer.name }, store)}
    >
      {t("providers.use_key")}
    </button>
  </div>
  <ConnectResult {connecting} onsave={store} />
</div>
