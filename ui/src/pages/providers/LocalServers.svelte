<!-- The local servers that are running, or where to get one. -->
<script lang="ts">
  import { onMount } from "svelte";
  import type { LocalServer } from "#/bindings";
  import ExternalLink from "#/components/ExternalLink.svelte";
  import { call } from "#/lib/api";
  import { job } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";
  import LocalServerRow from "./LocalServerRow.svelte";

  const servers = job<LocalServer[]>();
  const look = (): void => void servers.run((control) => call("local_servers", {}, control), true);
  const running = $derived(servers.value?.filter((server) => server.models) ?? []);
  const ollama = $derived(servers.value?.find((server) => server.id === "ollama"));

  onMount(look);
</script>

<!-- The user may be back from starting a server, or from downloading a model. -->
<svelte:window onfocus={look} />

<div class="card">
  {#each running as server (server.id)}
    <LocalServerRow {server} onlook={look} />
  {:else}
    <div class="row">
      <span class="grow muted">{t(servers.running ? "welcome.looking" : "welcome.no_local")}</span>
      {#if ollama?.website}
        <ExternalLink url={ollama.website} label={t("providers.get_named", { name: ollama.name })} />
      {/if}
      <button type="button" class="link" onclick={look}>{t("welcome.look_again")}</button>
    </div>
  {/each}
</div>
