<script lang="ts">
  import type { Provider, Service } from "#/bindings";
  import AddButton from "#/components/AddButton.svelte";
  import AreaProblems from "#/components/AreaProblems.svelte";
  import Page from "#/components/Page.svelte";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { live } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";
  import Connected from "./Connected.svelte";
  import { checkNewKeys, useLogin } from "./connecting.svelte";
  import EndpointDialog from "./EndpointDialog.svelte";
  import KeyDialog from "./KeyDialog.svelte";
  import KeyOffers from "./KeyOffers.svelte";
  import Proxy, { PROXY_SUBJECT } from "./Proxy.svelte";
  import LocalModels from "./LocalModels.svelte";
  import RelayDialog from "./RelayDialog.svelte";
  import SignIn from "./SignIn.svelte";
  import Variables from "./Variables.svelte";
  import WebSearch from "./WebSearch.svelte";

  const view = live(() => call("providers", {}));
  const local = live((control) => call("local_servers", {}, control));
  const lookAgain = (): void => void local.run((control) => call("local_servers", {}, control), true);
  const servers = $derived(local.value?.filter((server) => server.models ?? server.is_connected) ?? []);
  let addsRelay = $state(false);
  const providers = $derived(view.value?.providers ?? []);
  const connected = $derived(providers.filter((provider) => provider.listed));
  const brands = $derived.by(() => {
    const rest = providers.filter((provider) => !provider.listed);
    const firsts = rest.filter(
      (provider, index) => rest.findIndex((other) => other.brand === provider.brand) === index,
    );
    return firsts.map((first) => ({
      first,
      variants: rest.filter((provider) => provider.brand === first.brand).length,
    }));
  });
  /** With no provider, a new custom one. */
  let open = $state.raw<{ provider?: Provider }>();
  const onclose = (): void => (open = undefined);

  checkNewKeys(() => view.value);

  function connect(provider: Provider): void {
    if (provider.access === "sign_in" && provider.has_credential) void useLogin(provider.id as Service);
    else open = { provider };
  }

  function kind(provider: Provider, variants: number): string {
    if (servers.some(({ id }) => id === provider.id)) return t("providers.running");
    return variants > 1 ? t("providers.variants", { count: variants }) : t(`access.${provider.access}`);
  }
</script>

<Page {view}>
  {#snippet actions()}<AddButton label={t("providers.add_custom")} onclick={() => (open = {})} />{/snippet}
  <AreaProblems area="providers" subjects={[PROXY_SUBJECT, ...connected.map((provider) => provider.id)]} />
  {#if connected.length}
    <Section title={t("providers.connected")}>
      <ul class="card">
        {#each connected as provider (provider.id)}<Connected
            {provider}
            checked={view.value?.checks[provider.id]}
            onedit={() => (open = { provider })}
          />{/each}
      </ul>
    </Section>
  {/if}
  {#if servers.length}
    <Section title={t("local.title")}>
      <div class="card">
        {#each servers as server (server.id)}<LocalModels {server} onlook={lookAgain} />{/each}
      </div>
    </Section>
  {/if}
  {#if providers.some((provider) => provider.offers.length)}
    <Section title={t("providers.found")}><div class="card"><KeyOffers {providers} /></div></Section>
  {/if}
  <Section
    title={t("providers.available")}
    hint={app.frame.shell === "checking" ? t("providers.checking_shell") : undefined}
  >
    <ul class="brands">
      {#each brands as { first, variants } (first.brand)}
        <li>
          <button type="button" class="line" onclick={() => connect(first)}>
            <span class="monogram" aria-hidden="true">{first.brand[0]}</span>
            <span class="grow">
              <strong class="clip">{first.brand}</strong>
              <span class="small clip">{kind(first, variants)}</span>
            </span>
          </button>
        </li>
      {/each}
      <li>
        <button type="button" class="line" onclick={() => (addsRelay = true)}>
          <span class="monogram" aria-hidden="true">⇄</span>
          <span class="grow">
            <strong class="clip">{t("relay.title")}</strong>
            <span class="small clip">{t("relay.needs")}</span>
          </span>
        </button>
      </li>
    </ul>
  </Section>
  <Proxy />
  <WebSearch />
  <Variables
    variables={view.value?.variables.filter(
      ({ name }) => !connected.some((provider) => provider.variable === name),
    ) ?? []}
  />
</Page>

{#if addsRelay}<RelayDialog onclose={() => (addsRelay = false)} />{/if}
{#if open?.provider?.access === "sign_in"}
  <SignIn service={open.provider.id as Service} {onclose} />
{:else if open?.provider?.access === "key"}
  {const { id, brand } = $derived(open.provider)}
  <KeyDialog
    {id}
    variants={providers.filter((provider) => provider.brand === brand && provider.access === "key")}
    {onclose}
  />
{:else if open}
  <EndpointDialog provider={open.provider} {onclose} />
{/if}

<style>
  .brands {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(172px, 1fr));
    gap: var(--s2);
  }
  .brands button {
    gap: 10px;
    width: 100%;
    padding: var(--s2) 10px;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--surface);
  }
  .brands button:hover {
    border-color: var(--track);
  }
  .clip {
    display: block;
  }
  .monogram {
    flex: none;
    width: var(--control);
    border-radius: var(--radius);
    background: var(--sunken);
    color: var(--muted);
    font-weight: 600;
    line-height: var(--control);
    text-align: center;
    text-transform: uppercase;
  }
</style>
