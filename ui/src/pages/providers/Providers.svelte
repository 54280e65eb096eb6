<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import type { LocalServer, Provider, Service } from "#/bindings";
  import AreaProblems from "#/components/AreaProblems.svelte";
  import Page from "#/components/Page.svelte";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { live } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";
  import Connected from "./Connected.svelte";
  import { checkNewKeys, useLogin } from "./connecting.svelte";
  import Directory from "./Directory.svelte";
  import EndpointDialog from "./EndpointDialog.svelte";
  import KeyDialog from "./KeyDialog.svelte";
  import KeyOffers from "./KeyOffers.svelte";
  import Proxy, { PROXY_SUBJECT } from "./Proxy.svelte";
  import LocalServerRow from "./LocalServerRow.svelte";
  import ProviderPicker from "./ProviderPicker.svelte";
  import RelayDialog from "./RelayDialog.svelte";
  import SignIn from "./SignIn.svelte";
  import Variables from "./Variables.svelte";
  import WebSearch from "./WebSearch.svelte";

  const view = live(() => call("providers", {}));
  const local = live((control) => call("local_servers", {}, control));
  const lookAgain = (): void => void local.run((control) => call("local_servers", {}, control), true);
  let addsRelay = $state(false);
  const onrelay = (): void => void (addsRelay = true);
  let pickerAnchor = $state<HTMLElement>();
  const providers = $derived(view.value?.providers ?? []);
  const connected = $derived(providers.filter((provider) => provider.listed));
  const unconnected = $derived(providers.filter((provider) => !provider.listed));
  const serverOf = ({ id }: Provider): LocalServer | undefined => local.value?.find((own) => own.id === id);
  const running = $derived(unconnected.filter((provider) => serverOf(provider)?.models));
  /** With no provider, a new custom one. */
  let open = $state.raw<{ provider?: Provider }>();
  const onclose = (): void => (open = undefined);

  checkNewKeys(() => view.value);

  function connect(provider: Provider): void {
    if (provider.access === "sign_in" && provider.has_credential) void useLogin(provider.id as Service);
    else open = { provider };
  }
</script>

<Page {view}>
  {#snippet actions()}
    <button
      type="button"
      class="button primary"
      aria-haspopup="listbox"
      onclick={(event) => (pickerAnchor = event.currentTarget)}
    >
      <Plus size={14} />{t("providers.connect_one")}
    </button>
  {/snippet}
  <AreaProblems area="providers" subjects={[PROXY_SUBJECT, ...connected.map((provider) => provider.id)]} />
  {#if connected.length}
    <Section title={t("providers.connected")}>
      <ul class="card">
        {#each connected as provider (provider.id)}<Connected
            {provider}
            checked={view.value?.checks[provider.id]}
            server={serverOf(provider)}
            onlook={lookAgain}
            onedit={() => (open = { provider })}
          />{/each}
      </ul>
    </Section>
  {/if}
  {#if running.length}
    <Section title={t("local.title")}>
      <div class="card">
        {#each running as provider (provider.id)}
          {const server = $derived(serverOf(provider))}
          {#if server}<LocalServerRow {server} onlook={lookAgain} onedit={() => (open = { provider })} />{/if}
        {/each}
      </div>
    </Section>
  {/if}
  {#if providers.some((provider) => provider.offers.length)}
    <Section title={t("providers.found")}><div class="card"><KeyOffers {providers} /></div></Section>
  {/if}
  <Section
    title={t(connected.length ? "providers.available" : "providers.choose")}
    hint={app.frame.shell === "checking" ? t("providers.checking_shell") : undefined}
  >
    {#snippet actions()}
      <button type="button" class="link" onclick={() => (open = {})}>{t("providers.add_custom")}</button>
    {/snippet}
    <Directory
      providers={unconnected.filter((provider) => !running.includes(provider))}
      servers={local.value}
      onconnect={connect}
      {onrelay}
    />
  </Section>
  <Proxy />
  <WebSearch />
  <Variables
    variables={view.value?.variables.filter(
      ({ name }) => !connected.some((provider) => provider.variable === name),
    ) ?? []}
  />
</Page>

{#if pickerAnchor}<ProviderPicker
    providers={unconnected}
    anchor={pickerAnchor}
    onconnect={connect}
    {onrelay}
    onclose={() => (pickerAnchor = undefined)}
  />{/if}
{#if addsRelay}<RelayDialog onclose={() => (addsRelay = false)} />{/if}
{#if open?.provider?.access === "sign_in"}
  <SignIn service={open.provider.id as Service} {onclose} />
{:else if open?.provider?.access === "key"}
  {const { id, brand } = $derived(open.provider)}
  <KeyDialog
    {id}
    all={providers}
    variants={providers.filter((provider) => provider.brand === brand && provider.access === "key")}
    {onclose}
  />
{:else if open}
  <EndpointDialog provider={open.provider} {onclose} />
{/if}
