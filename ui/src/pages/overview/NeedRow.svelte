<script lang="ts">
  import ArrowUpRight from "@lucide/svelte/icons/arrow-up-right";
  import X from "@lucide/svelte/icons/x";
  import type { Need } from "#/bindings";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { openAddress, perform, reporting } from "#/lib/changes.svelte";
  import { say, t } from "#/lib/words.svelte";
  import KeyInput from "../providers/KeyInput.svelte";

  const { need, onconnect }: { need: Need; onconnect: () => void } = $props();
  const { name, supply } = $derived(need);
  const MOST_DETAILS = 4;
  let value = $state("");

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    void reporting(perform((consent) => call("supply_variable", { name, value, consent })));
  }

  async function dismiss(): Promise<void> {
    for (const id of need.problems) await reporting(call("dismiss", { id, dismissed: true }));
    await app.refresh();
  }
</script>

<li class="row" data-name={name}>
  <div class="grow">
    <strong>{say(need.title)}</strong>
    {#each need.details.slice(0, MOST_DETAILS) as detail, index (index)}<p class="small">
        {say(detail)}
      </p>{/each}
    {#if need.details.length > MOST_DETAILS}
      <p class="small">{t("word.and_more", { count: need.details.length - MOST_DETAILS })}</p>
    {/if}
    {#if supply.kind === "variable" && !supply.has_field}
      <p class="small warn">{t("needs.not_only_for_server")}</p>
    {:else if supply.kind === "provider" && supply.custom}
      <p class="small">{t("needs.ask_for_address")}</p>
    {:else if supply.kind === "program" && !supply.url}
      <p class="small">{t("needs.ask_for_program")}</p>
    {/if}
    {#if need.stops_fermi}
      <p class="small bad">{t("needs.stops_fermi")}</p>
    {/if}
    {#if supply.kind === "variable" && supply.has_field}
      <form class="line" {onsubmit}>
        <KeyInput bind:pasted={value} label={say(need.title)} placeholder={t("needs.paste")} />
        <button class="button" disabled={!value.trim()}>{t("word.save")}</button>
      </form>
    {/if}
  </div>
  {#if supply.kind === "provider"}
    <button type="button" class="button" onclick={onconnect}>
      {t(supply.custom ? "needs.add" : "needs.connect")}
    </button>
  {:else if supply.kind === "program" && supply.url}
    {const { url } = $derived(supply)}
    <button type="button" class="button" title={url} onclick={() => url && openAddress(url)}>
      {t("providers.get_named", { name })}<ArrowUpRight size={13} />
    </button>
  {/if}
  {#if need.problems.length && !need.stops_fermi}
    <button
      type="button"
      class="quiet"
      title={t("word.dismiss")}
      aria-label={t("word.dismiss")}
      onclick={dismiss}
    >
      <X size={14} />
    </button>
  {/if}
</li>

<style>
  strong {
    display: block;
    font-weight: 600;
  }
  form {
    max-width: 380px;
    margin-top: 6px;
  }
  .warn {
    color: var(--warn);
  }
  .bad {
    color: var(--bad);
  }
  .quiet {
    margin-inline: calc(-1 * var(--s1)) calc(-1 * var(--s2));
  }
</style>
