<!-- A local server or a custom provider. -->
<script lang="ts">
  import { onMount, untrack } from "svelte";
  import type { Endpoint, EndpointModel, KeyCheck, Provider, Relay } from "#/bindings";
  import Dialog from "#/components/Dialog.svelte";
  import ExternalLink from "#/components/ExternalLink.svelte";
  import Field from "#/components/Field.svelte";
  import JobStatus from "#/components/JobStatus.svelte";
  import Note from "#/components/Note.svelte";
  import { call } from "#/lib/api";
  import { submit } from "#/lib/changes.svelte";
  import { Form } from "#/lib/forms.svelte";
  import { derivedJob, job, jobAbout } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";
  import CheckResult from "./CheckResult.svelte";
  import EndpointModels from "./EndpointModels.svelte";
  import KeyInput from "./KeyInput.svelte";

  interface Props {
    provider?: Provider;
    /** What the short form for a relay got so far. */
    begun?: Relay & { pasted: string };
    onclose: () => void;
  }

  const { provider, begun, onclose }: Props = $props();
  const BLANK: Endpoint = { label: "", base_url: "", protocol: "openai-chat", models: [] };
  const FEW = 12;
  const { was, now } = new Form(untrack(() => provider?.endpoint ?? begun?.endpoint) ?? BLANK);
  const id = $derived(provider?.id ?? null);
  const isLocal = $derived(provider?.access === "local");
  let pasted = $state(untrack(() => begun?.pasted) ?? "");
  const address = derivedJob(() => call("address", { url: now.base_url, protocol: now.protocol }));
  const meant = $derived(address.value?.suggestion ?? now);
  const target = derivedJob(() => call("address", { url: meant.base_url, protocol: meant.protocol }));
  const measured = job<EndpointModel[]>();
  const found = job<EndpointModel[]>();
  const check = jobAbout<KeyCheck>(() => [now.base_url, now.protocol, pasted]);

  async function discover(): Promise<void> {
    const models = await found.run((control) =>
      call("discover_models", { id, endpoint: now, pasted }, control),
    );
    if (!models || now.models.length) return;
    // Each local model has to be loaded to be measured, so only the best is taken unasked.
    if (isLocal || models.length <= FEW) now.models = structuredClone(models.slice(0, isLocal ? 1 : FEW));
  }

  async function save(): Promise<boolean> {
    if (isLocal && id && now.models.some((model) => model.context_length === null)) {
      const models = await measured.run((control) =>
        call("measure_models", { id, endpoint: now, pasted }, control),
      );
      if (!models) return false;
      now.models = structuredClone(models);
    }
    return submit({ of: "provider", do: "save_endpoint", id, was: provider ? was : null, now, pasted });
  }

  // Models that were found unasked are no work of the user's.
  let untouched = $state(JSON.stringify(was.models));
  onMount(async () => {
    if (!isLocal || provider?.listed) return;
    await discover();
    untouched = JSON.stringify(now.models);
  });
</script>

<Dialog
  title={provider ? provider.name : t("providers.add_custom")}
  subtitle={t(isLocal ? "providers.local_hint" : "providers.custom_hint")}
  changed={Boolean(begun?.endpoint.base_url) ||
    JSON.stringify(now.models) !== untouched ||
    now.base_url !== was.base_url}
  {onclose}
  onsubmit={save}
>
  {#if begun?.doubt}<Note tone="warn">{say(begun.doubt)}</Note>{/if}
  {#if !isLocal}
    <div class="columns">
      <Field label={t("form.name")}><input bind:value={now.label} /></Field>
      <Field label={t("providers.protocol")}>
        <select bind:value={now.protocol}>
          <option value="openai-chat">{t("providers.protocol_openai")}</option>
          <option value="anthropic">{t("providers.protocol_anthropic")}</option>
        </select>
      </Field>
    </div>
  {/if}
  <Field
    label={t("form.address")}
    hint={now.base_url.trim()
      ? t("providers.requests_go_to", { url: target.value?.request_url ?? "" })
      : undefined}
  >
    <input class="mono" placeholder="https://api.example.com/v1" bind:value={now.base_url} />
  </Field>
  {#if address.value?.suggestion}
    {const { base_url, protocol } = $derived(address.value.suggestion)}
    <Note>
      {t("providers.saved_as")}
      <button type="button" class="link" onclick={() => Object.assign(now, { base_url, protocol })}>
        {t("providers.use_named", { name: base_url })}
      </button>
    </Note>
  {/if}
  <Field label={t("providers.optional_key")} group>
    <div class="line">
      <KeyInput bind:pasted placeholder={t(provider?.key ? "providers.key_kept" : "providers.paste_key")} />
      <button
        type="button"
        class="button"
        disabled={!pasted && !provider?.key}
        onclick={() => check.run((control) => call("check_key", { id, endpoint: now, pasted }, control))}
      >
        {t("providers.check")}
      </button>
    </div>
    <CheckResult {check} />
  </Field>
  <EndpointModels bind:models={now.models} found={found.value} {isLocal} ondiscover={discover} />
  <JobStatus job={found} doing={t("providers.discovering")} />
  <JobStatus job={measured} doing={t("local.measuring")} />
  {#snippet tools()}
    {#if isLocal && provider?.keys_page}<ExternalLink
        url={provider.keys_page}
        label={t("providers.get_named", { name: provider.name })}
      />{/if}
  {/snippet}
</Dialog>
