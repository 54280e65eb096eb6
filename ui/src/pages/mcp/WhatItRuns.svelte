<!-- A server's whole command, with the variables that could change what it does. -->
<script lang="ts">
  import type { ServerView } from "#/bindings";
  import { shown } from "#/lib/fields";
  import { t } from "#/lib/words.svelte";

  const { server }: { server: ServerView } = $props();
  const { env, env_allowlist } = $derived(server.form);
  const variables = $derived(Object.entries(env).map(([name, value]) => `${name}=${shown(value)}`));
</script>

<div>
  <pre>{[...variables, server.target].join("\n")}</pre>
  {#if env_allowlist.length}<p class="small">{t("mcp.allowlist")}: {env_allowlist.join(", ")}</p>{/if}
</div>

<style>
  pre {
    padding: var(--s2) var(--s3);
    border-radius: var(--radius);
    background: var(--sunken);
  }
</style>
