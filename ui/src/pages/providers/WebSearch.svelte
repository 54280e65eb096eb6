<script lang="ts">
  import type { KeyCheck, SearchView } from "#/bindings";
  import Dialog from "#/components/Dialog.svelte";
  import ExternalLink from "#/components/ExternalLink.svelte";
  import Field from "#/components/Field.svelte";
  import Menu, { type MenuItem } from "#/components/Menu.svelte";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { openAddress, save, submit } from "#/lib/changes.svelte";
  import { lastingJob, live } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";
  import CheckResult from "./CheckResult.svelte";
  import KeyInput from "./KeyInput.svelte";
  import Logo from "./Logo.svelte";
  import { describeKey } from "./words";

  const services = live(() => call("search_services", {}));
  const inUse = $derived(services.value?.find((service) => service.in_use));
  let form = $state<{ service: SearchView; pasted: string }>();
  const edit = (service: SearchView): void => void (form = { service, pasted: "" });

  function actions(service: SearchView): MenuItem[] {
    const remove = () => save({ of: "variable", do: "remove", name: service.variable });
    return [
      { label: t("providers.replace_key"), run: () => edit(service) },
      { label: t("providers.get_key"), run: () => openAddress(service.keys_page) },
      ...(service.key?.origin === "env_file"
        ? [{ label: t("word.remove"), dangerous: true, run: remove }]
        : []),
    ];
  }
</script>

{#if services.value}
  <Section title={t("websearch.title")} hint={t("websearch.hint")}>
    <ul class="card">
      {#each services.value as service (service.variable)}
        {const { name, variable, key, in_use, can_check } = $derived(service)}
        {const check = $derived(lastingJob<KeyCheck>("check_search_key", variable, key))}
        <li class={["cell branded", { keyed: key }]} data-name={name}>
          <Logo id={name} kind="search" />
          <div class="line">
            <div class="grow">
              <div class="line">
                <strong>{name}</strong>
                {#if in_use}
                  <span class="tag good">{t("providers.in_use")}</span>
                {:else if key}
                  <span class="tag">{t("websearch.not_used")}</span>
                {/if}
              </div>
              {#if key}<p class="small">
                  {describeKey(key)}
                </p>{/if}
            </div>
            {#if !key}
              <button type="button" class="button" onclick={() => edit(service)}>
                {t("providers.add_key")}
              </button>
            {:else}
              {#if can_check}
                <button
                  type="button"
                  class="button"
                  onclick={() => check.run((control) => call("check_search_key", { variable }, control))}
                >
                  {t("providers.check")}
                </button>
              {/if}
              <Menu {name} items={() => actions(service)} />
            {/if}
          </div>
          <CheckResult {check} />
        </li>
      {/each}
    </ul>
    <p class="small">{inUse ? t("websearch.uses", { name: inUse.name }) : t("websearch.none")}</p>
  </Section>
{/if}

{#if form}
  {const { service, pasted } = $derived(form)}
  <Dialog
    title={t(service.key ? "providers.replace_named" : "websearch.add_named", { name: service.name })}
    size="narrow"
    disabled={!pasted.trim()}
    onclose={() => (form = undefined)}
    onsubmit={() => submit({ of: "search", do: "set_key", variable: service.variable, pasted })}
  >
    <Field label={t("providers.api_key")} hint={t("providers.sent_only_to", { name: service.name })}>
      <KeyInput bind:pasted={form.pasted} />
    </Field>
    {#if !service.can_check}<p class="small">{t("websearch.not_checked")}</p>{/if}
    {#snippet tools()}<ExternalLink url={service.keys_page} label={t("providers.get_key")} />{/snippet}
  </Dialog>
{/if}

<style>
  .keyed {
    padding-right: var(--s2);
  }
</style>
