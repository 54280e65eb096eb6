<script lang="ts">
  import type { KeyCheck, LocalServer, Provider, Service } from "#/bindings";
  import Menu, { type MenuItem } from "#/components/Menu.svelte";
  import Problems from "#/components/Problems.svelte";
  import { app } from "#/lib/app.svelte";
  import { openAddress, save } from "#/lib/changes.svelte";
  import { showsDetails, t } from "#/lib/words.svelte";
  import Account from "./Account.svelte";
  import CheckResult from "./CheckResult.svelte";
  import { checkKey, checkOf } from "./connecting.svelte";
  import LocalModels from "./LocalModels.svelte";
  import Logo from "./Logo.svelte";
  import Spares from "./Spares.svelte";
  import { describeKey } from "./words";

  interface Props {
    provider: Provider;
    checked?: KeyCheck;
    /** What was found at its address, if it is a local one. */
    server?: LocalServer;
    onlook: () => void;
    onedit: () => void;
  }

  const { provider, checked, server, onlook, onedit }: Props = $props();
  const { id, name, access, key, endpoint, has_credential, keys_page } = $derived(provider);
  const isRevoked = $derived(access === "sign_in" && checked?.verdict === "rejected");
  let showsSpares = $state(false);
  const editLabel = $derived(
    {
      key: t(key ? "providers.replace_key" : "providers.add_key"),
      sign_in: t("providers.sign_in_again"),
      local: t("word.edit"),
      custom: t("word.edit"),
    }[access],
  );

  const actions = (): MenuItem[] => [
    { label: editLabel, run: onedit },
    ...(access === "key" || key ? [{ label: t("providers.spares"), run: () => (showsSpares = true) }] : []),
    ...(keys_page
      ? [
          {
            label: t(access === "key" ? "providers.get_key" : "providers.website"),
            run: () => openAddress(keys_page),
          },
        ]
      : []),
    {
      label: t(access === "sign_in" ? "providers.sign_out" : "word.remove"),
      dangerous: true,
      run: () => save({ of: "provider", do: "remove", id }),
    },
  ];
</script>

<li class="cell branded" data-name={name}>
  <Logo {id} kind={access} />
  <div class="head">
    <div class="line">
      <div class="grow">
        <div class="line">
          <strong class="clip">{name}</strong>
          {#if !has_credential && app.frame.shell === "checking" && provider.variable}
            <span class="tag">{t("word.checking")}</span>
          {:else if !has_credential || isRevoked}
            <span class="tag warn">
              {t(access === "sign_in" ? "providers.signed_out" : "providers.no_key")}
            </span>
          {:else if server && !server.models}
            <span class="tag warn">{t("providers.not_running")}</span>
          {:else if app.frame.in_use.model?.provider === id}
            <span class="tag good">{t("providers.in_use")}</span>
          {/if}
        </div>
        {#if endpoint}<p class="small clip">
            {t(showsDetails() ? "providers.models_at" : "providers.model_count", {
              count: endpoint.models.length,
              url: endpoint.base_url,
            })}
          </p>{/if}
        {#if key}<p class="small">{describeKey(key)}</p>{/if}
        {#if access === "sign_in" && has_credential && !key}<Account service={id as Service} />{/if}
      </div>
      {#if key && access !== "sign_in"}
        <button type="button" class="button" onclick={() => checkKey(id)}>
          {t("providers.check")}
        </button>
      {:else if !has_credential || endpoint || isRevoked}
        <button type="button" class="button" onclick={onedit}>{editLabel}</button>
      {/if}
      <Menu {name} items={actions} />
    </div>
    <Problems area="providers" subject={id} />
  </div>
  {#if key}<CheckResult check={checkOf(id)} saved={checked} />{/if}
  {#if server}<div class="models"><LocalModels {server} {onlook} /></div>{/if}
</li>
{#if showsSpares}<Spares {provider} onclose={() => (showsSpares = false)} />{/if}

<style>
  li {
    padding-right: var(--s2);
  }
  .head {
    align-self: center;
  }
  .models {
    padding-right: var(--s2);
  }
</style>
