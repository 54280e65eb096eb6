<!-- Opens the dialog that connects exactly the provider that a project names. -->
<script lang="ts">
  import { onMount } from "svelte";
  import type { Provider, Service } from "#/bindings";
  import { call } from "#/lib/api";
  import { reporting } from "#/lib/changes.svelte";
  import { useLogin } from "./connecting.svelte";
  import EndpointDialog from "./EndpointDialog.svelte";
  import KeyDialog from "./KeyDialog.svelte";
  import SignIn from "./SignIn.svelte";

  const { id, custom, onclose }: { id: string; custom: Provider | null; onclose: () => void } = $props();
  let provider = $state.raw<Provider>();

  onMount(async () => {
    const found =
      custom ?? (await reporting(call("providers", {})))?.providers.find((known) => known.id === id);
    const isSignedIn = found?.access === "sign_in" && found.has_credential;
    if (isSignedIn) void useLogin(found.id as Service);
    if (found && !isSignedIn) provider = found;
    else onclose();
  });
</script>

{#if provider?.access === "sign_in"}
  <SignIn service={provider.id as Service} {onclose} />
{:else if provider?.access === "key"}
  <KeyDialog id={provider.id} variants={[provider]} {onclose} />
{:else if provider}
  <EndpointDialog {provider} {onclose} />
{/if}
