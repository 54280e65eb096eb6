<script lang="ts">
  import { untrack } from "svelte";
  import type { Provider } from "#/bindings";
  import Check from "#/components/Check.svelte";
  import Dialog from "#/components/Dialog.svelte";
  import ExternalLink from "#/components/ExternalLink.svelte";
  import Field from "#/components/Field.svelte";
  import Note from "#/components/Note.svelte";
  import { call } from "#/lib/api";
  import { reporting, submit } from "#/lib/changes.svelte";
  import { derivedJob } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";
  import { Connecting } from "./connecting.svelte";
  import ConnectResult from "./ConnectResult.svelte";
  import KeyInput from "./KeyInput.svelte";

  const {
    id: first,
    variants,
    all = [],
    onclose,
  }: { id: string; variants: Provider[]; all?: Provider[]; onclose: () => void } = $props();
  let id = $state(untrack(() => first));
  let pasted = $state("");
  let keepsOld = $state(true);
  const provider = $derived(variants.find((variant) => variant.id === id));
  const examined = derivedJob(async () => (pasted.trim() ? call("examine_key", { pasted }) : undefined));
  const nameOf = (own: string): string => all.find((other) => other.id === own)?.name ?? own;
  const connecting = new Connecting(() => [id, pasted]);
  const { check } = connecting;
  const replaces = $derived(Boolean(provider?.listed && provider.key));
  const keychain = derivedJob(async () => (replaces ? call("spares", { id, change: null }) : undefined));

  async function store(): Promise<boolean> {
    if (replaces && keepsOld && !keychain.error) await call("spares", { id, change: { do: "keep_current" } });
    return submit({ of: "provider", do: "set_key", id, pasted });
  }

  async function saveAnyway(): Promise<void> {
    if (await reporting(store())) onclose();
  }
</script>

<Dialog
  title={t(replaces ? "providers.replace_named" : "providers.connect_named", { name: provider?.brand })}
  size="narrow"
  action={t(replaces ? "word.save" : "providers.connect")}
  disabled={!examined.value}
  {onclose}
  onsubmit={() => connecting.connect(id, { pasted }, store)}
>
  {#if variants.length > 1}
    <Field label={t("providers.variant")} hint={t("providers.variant_hint")}>
      <select bind:value={id}>
        {#each variants as variant (variant.id)}<option value={variant.id}>{variant.name}</option>{/each}
      </select>
    </Field>
  {/if}
  <Field label={t("providers.api_key")} hint={t("providers.sent_only_to", { name: provider?.name })}>
    <KeyInput bind:pasted />
  </Field>
  {#if examined.error}
    <Note tone="bad">{say(examined.error)}</Note>
  {:else if examined.value?.suggests && examined.value.suggests !== id}
    <Note tone="warn">{t("providers.looks_like", { name: nameOf(examined.value.suggests) })}</Note>
  {/if}
  {#if keychain.error}
    <Note>{t("providers.cannot_keep")} {say(keychain.error)}</Note>
  {:else if replaces}
    <Check bind:checked={keepsOld} label={t("providers.keep_old")} />
  {/if}
  <ConnectResult {connecting} onsave={saveAnyway} />
  {#snippet tools()}
    <button
      type="button"
      class="button"
      disabled={!examined.value || connecting.busy}
      onclick={() => check.run((control) => call("check_key", { id, endpoint: null, pasted }, control))}
    >
      {t("providers.check")}
    </button>
    {#if provider?.keys_page}<ExternalLink url={provider.keys_page} label={t("providers.get_key")} />{/if}
  {/snippet}
</Dialog>
