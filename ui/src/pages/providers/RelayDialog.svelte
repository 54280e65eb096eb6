<!-- Connects a relay from its address and key, and hands over to the full form where that is not enough. -->
<script lang="ts">
  import type { Relay } from "#/bindings";
  import Dialog from "#/components/Dialog.svelte";
  import Field from "#/components/Field.svelte";
  import JobStatus from "#/components/JobStatus.svelte";
  import { call } from "#/lib/api";
  import { submit } from "#/lib/changes.svelte";
  import { job } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";
  import EndpointDialog from "./EndpointDialog.svelte";
  import KeyInput from "./KeyInput.svelte";

  const { onclose }: { onclose: () => void } = $props();
  let address = $state("");
  let pasted = $state("");
  let unfinished = $state.raw<Relay & { pasted: string }>();
  const finding = job<Relay>();

  async function connect(): Promise<boolean> {
    // The fields may be edited while the answer is on its way.
    const asked = { address, pasted };
    const relay = await finding.run((control) => call("find_relay", asked, control));
    if (relay?.doubt) unfinished = { ...relay, pasted: asked.pasted };
    if (!relay || relay.doubt) return false;
    const now = relay.endpoint;
    return submit({ of: "provider", do: "save_endpoint", id: null, was: null, now, pasted: asked.pasted });
  }

  function fillInByHand(): void {
    finding.cancel();
    unfinished = {
      endpoint: { label: "", base_url: address, protocol: "openai-chat", models: [] },
      doubt: null,
      pasted,
    };
  }
</script>

{#if unfinished}
  <EndpointDialog begun={unfinished} {onclose} />
{:else}
  <Dialog
    title={t("relay.title")}
    subtitle={t("relay.hint")}
    action={t("providers.connect")}
    disabled={finding.running || !address.trim()}
    {onclose}
    onsubmit={connect}
  >
    <Field label={t("form.address")}>
      <input class="mono" placeholder="https://api.example.com/v1" bind:value={address} />
    </Field>
    <Field label={t("providers.api_key")}><KeyInput bind:pasted /></Field>
    <p class="small">{t("relay.sizes")}</p>
    <JobStatus job={finding} doing={t("relay.finding")} />
    {#snippet tools()}
      <button type="button" class="link" onclick={fillInByHand}>{t("relay.by_hand")}</button>
    {/snippet}
  </Dialog>
{/if}
