<!-- Paste a key, say whose it is, connect. -->
<script lang="ts">
  import type { Provider } from "#/bindings";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { save } from "#/lib/changes.svelte";
  import { derivedJob } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";
  import ExternalLink from "#/components/ExternalLink.svelte";
  import { Connecting } from "./connecting.svelte";
  import ConnectResult from "./ConnectResult.svelte";
  import KeyInput from "./KeyInput.svelte";

  const { providers }: { providers: Provider[] } = $props();
  let pasted = $state("");
  let picked = $state("");
  const examined = derivedJob(async () => (pasted.trim() ? call("examine_key", { pasted }) : undefined));
  const id = $derived(picked || (examined.value?.suggests ?? ""));
  const provider = $derived(providers.find((provider) => provider.id === id));
  const connecting = new Connecting(() => [id, pasted]);
  const store = (): Promise<boolean | undefined> => save({ of: "provider", do: "set_key", id, pasted });

  app.guard(() => pasted !== "");

  function connect(event: SubmitEvent): void {
    event.preventDefault();
    void connecting.connect(id, { pasted }, store);
  }
</script>

<form class="cell stack" onsubmit={connect}>
  <div class="line">
    <KeyInput bind:pasted />
    <select aria-label={t("providers.provider")} bind:value={() => id, (chosen) => (picked = chosen)}>
      <option value="">{t("providers.whose_key")}</option>
      {#each providers.filter((provider) => provider.access === "key") as provider (provider.id)}
        <option value={provider.id}>{provider.name}</option>
      {/each}
    </select>
    <button class="button primary" disabled={!id || !examined.value}>
      {t("providers.connect")}
    </button>
  </div>
  {#if examined.error}<p class="bad" role="alert">{say(examined.error)}</p>{/if}
  <ConnectResult {connecting} onsave={store} />
  <div class="line small">
    <span class="grow">
      {provider ? t("providers.sent_only_to", { name: provider.name }) : t("providers.key_stays")}
    </span>
    {#if provider?.keys_page}<ExternalLink url={provider.keys_page} label={t("providers.get_key")} />{/if}
  </div>
</form>

<style>
  select {
    flex: none;
    width: 164px;
  }
</style>
