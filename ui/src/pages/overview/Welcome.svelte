<!-- From nothing to a Fermi that starts. -->
<script lang="ts">
  import type { Provider, Service } from "#/bindings";
  import ProxyLink from "#/components/ProxyLink.svelte";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { live } from "#/lib/loading.svelte";
  import { t, wording } from "#/lib/words.svelte";
  import MovingOffer from "../moving/MovingOffer.svelte";
  import { pickSetup } from "../moving/saved-setup";
  import { useLogin } from "../providers/connecting.svelte";
  import KeyOffers from "../providers/KeyOffers.svelte";
  import LocalServers from "../providers/LocalServers.svelte";
  import Logo from "../providers/Logo.svelte";
  import QuickKey from "../providers/QuickKey.svelte";
  import RelayButton from "../providers/RelayButton.svelte";
  import SignIn from "../providers/SignIn.svelte";
  import Needs from "./Needs.svelte";
  import ProblemsSection from "./ProblemsSection.svelte";

  const SERVICES: Service[] = ["openai-codex", "copilot"];
  const view = live(() => call("providers", {}));
  const providers: Provider[] = $derived(view.value?.providers ?? []);
  // Neither subscription can be reached from mainland China without a proxy. The headings are worded for this order.
  const keyComesFirst = $derived(wording().language === "zh-CN");
  let signingIn = $state<Service>();

  function signIn(service: Service): void {
    if (providers.some(({ id, has_credential }) => id === service && has_credential)) void useLogin(service);
    else signingIn = service;
  }
</script>

{#snippet byKey()}
  <Section title={t("welcome.key")}>
    <div class="card">
      <QuickKey {providers} />
      <KeyOffers {providers} />
    </div>
    <RelayButton />
  </Section>
{/snippet}

<div class="welcome stack" data-page="welcome" aria-busy={!view.value}>
  <div>
    <h1>{t("welcome.title")}</h1>
    <p class="muted">{t("welcome.purpose")}</p>
  </div>
  {#key app.projectId}<Needs />{/key}
  <ProblemsSection />
  <MovingOffer />
  {#if keyComesFirst}{@render byKey()}{/if}
  <Section title={t("welcome.subscription")}>
    <div class="columns">
      {#each SERVICES as service (service)}
        <button type="button" class="way" onclick={() => signIn(service)}>
          <span class="line">
            <Logo id={service} kind="sign_in" /><span class="words">
              <strong>{t(`signin.${service}`)}</strong>
              <span class="small">{t(`signin.${service}.hint`)}</span>
            </span>
          </span>
        </button>
      {/each}
    </div>
  </Section>
  {#if !keyComesFirst}{@render byKey()}{/if}
  <Section title={t("welcome.local")}><LocalServers /></Section>
  <div class="line wrap more">
    <button type="button" class="link" onclick={() => app.go("providers")}>{t("welcome.more")}</button>
    <button type="button" class="link" onclick={pickSetup}>{t("bring.open_link")}</button>
    <ProxyLink />
  </div>
</div>
{#if signingIn}<SignIn service={signingIn} onclose={() => (signingIn = undefined)} />{/if}

<style>
  .welcome {
    gap: var(--s5);
    max-width: 680px;
    margin: 0 auto;
    padding: var(--s6);
  }
  .way .line {
    gap: var(--s3);
    align-items: start;
  }
  .words {
    display: grid;
  }
  .more {
    column-gap: var(--s5);
  }
</style>
