<!-- From nothing to a Fermi that starts. -->
<script lang="ts">
  import type { Endpoint, Provider, Service } from "#/bindings";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { save } from "#/lib/changes.svelte";
  import { job, live } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";
  import KeyOffers from "../providers/KeyOffers.svelte";
  import QuickKey from "../providers/QuickKey.svelte";
  import SignIn from "../providers/SignIn.svelte";
  import ProblemsSection from "./ProblemsSection.svelte";

  const SERVICES: Service[] = ["openai-codex", "copilot"];
  const view = live(() => call("providers", {}));
  const providers: Provider[] = $derived(view.value?.providers ?? []);
  const local = job<[string, Endpoint][]>();
  const look = (): Promise<unknown> => local.run((control) => call("find_local_servers", {}, control));
  const hasShell = $derived(app.frame.shell !== "checking");
  let signingIn = $state<Service>();

  $effect(() => {
    if (hasShell) void look();
  });

  function signIn(service: Service): void {
    if (providers.some(({ id, has_credential }) => id === service && has_credential))
      void save({ of: "provider", do: "use_login", id: service });
    else signingIn = service;
  }
</script>

<div class="welcome stack" data-page="welcome" aria-busy={!view.value}>
  <div>
    <h1>{t("welcome.title")}</h1>
    <p class="muted">{t("welcome.purpose")}</p>
  </div>
  <ProblemsSection />
  <Section title={t("welcome.subscription")}>
    <div class="columns">
      {#each SERVICES as service (service)}
        <button type="button" class="way" onclick={() => signIn(service)}>
          <strong>{t(`signin.${service}`)}</strong>
          <span class="small">{t(`signin.${service}.hint`)}</span>
        </button>
      {/each}
    </div>
  </Section>
  <Section title={t("welcome.key")}>
    <div class="card">
      <QuickKey {providers} />
      <KeyOffers {providers} />
    </div>
  </Section>
  <Section title={t("welcome.local")}>
    <div class="card">
      {#each local.value ?? [] as [id, now] (id)}
        {const name = $derived(providers.find((provider) => provider.id === id)?.name ?? id)}
        <div class="row">
          <div class="grow">
            <strong>{name}</strong>
            <p class="small clip">
              {now.models.map((model) => model.id).join(", ") || t("providers.no_local_models")}
            </p>
          </div>
          <button
            type="button"
            class="button"
            disabled={!now.models.length}
            onclick={() => save({ of: "provider", do: "save_endpoint", id, was: null, now, pasted: "" })}
          >
            {t("providers.use_named", { name })}
          </button>
        </div>
      {:else}
        <div class="row">
          <span class="grow muted">
            {t(hasShell && !local.running ? "welcome.no_local" : "welcome.looking")}
          </span>
          <button type="button" class="link" onclick={look}>{t("welcome.look_again")}</button>
        </div>
      {/each}
    </div>
  </Section>
  <div>
    <button type="button" class="link" onclick={() => app.go("providers")}>{t("welcome.more")}</button>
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
  .way {
    display: grid;
    align-content: start;
    padding: var(--s3) var(--s4);
    border: 1px solid var(--edge);
    border-radius: var(--radius-large);
    background: var(--surface);
  }
  .way strong {
    color: var(--accent);
  }
  .way:hover {
    border-color: var(--accent);
  }
</style>
