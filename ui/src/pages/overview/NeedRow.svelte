<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import type { Snippet } from "svelte";
  import type { Need } from "#/bindings";
  import InstallerButton from "#/components/InstallerButton.svelte";
  import VariableField from "#/components/VariableField.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { reporting } from "#/lib/changes.svelte";
  import { say, t } from "#/lib/words.svelte";

  /** With a `status` it is not known to be missing, so the row says nothing of that and offers nothing. */
  const { need, onconnect, status }: { need: Need; onconnect?: () => void; status?: Snippet } = $props();
  const { name, supply } = $derived(need);
  const MOST_DETAILS = 4;

  async function dismiss(): Promise<void> {
    for (const id of need.problems) await reporting(call("dismiss", { id, dismissed: true }));
    await app.refresh();
  }
</script>

<li class="row" data-name={name}>
  <div class="grow">
    <strong>{status && supply.kind === "program" ? name : say(need.title)}</strong>
    {#each need.details.slice(0, MOST_DETAILS) as detail, index (index)}<p class="small">
        {say(detail)}
      </p>{/each}
    {#if need.details.length > MOST_DETAILS}
      <p class="small">{t("word.and_more", { count: need.details.length - MOST_DETAILS })}</p>
    {/if}
    <div class={{ unsaid: status }}>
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
    </div>
  </div>
  <div class="line supply">
    {#if status}
      {@render status()}
    {:else if supply.kind === "variable" && supply.has_field}
      <VariableField {name} label={say(need.title)} />
    {:else if supply.kind === "provider"}
      <button type="button" class="button" onclick={onconnect}>
        {t(supply.custom ? "needs.add" : "needs.connect")}
      </button>
    {:else if supply.kind === "program" && supply.url}
      <InstallerButton {name} url={supply.url} />
    {/if}
    {#if !status && need.problems.length && !need.stops_fermi}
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
  </div>
</li>

<style>
  strong {
    display: block;
  }
  /* Its width is fixed, so that the words wrap alike whatever stands here. */
  .supply {
    flex: 0 0 min(45%, 272px);
    justify-content: end;
  }
  .unsaid {
    visibility: hidden;
  }
  .quiet {
    margin-right: calc(-1 * var(--s2));
  }
</style>
