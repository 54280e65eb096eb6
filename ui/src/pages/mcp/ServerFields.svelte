<!-- What a server runs or connects to, for a stored one and for one that is about to be added. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { ServerForm } from "#/bindings";
  import Check from "#/components/Check.svelte";
  import CommandField from "#/components/CommandField.svelte";
  import EnvField from "#/components/EnvField.svelte";
  import Field from "#/components/Field.svelte";
  import FieldInput from "#/components/FieldInput.svelte";
  import Fold from "#/components/Fold.svelte";
  import NamesField from "#/components/NamesField.svelte";
  import { showsDetails, t } from "#/lib/words.svelte";

  let {
    form = $bindable(),
    name = $bindable(),
    hasOnlyUrl = false,
  }: { form: ServerForm; name: string; hasOnlyUrl?: boolean } = $props();
  const first = untrack(() => form.transport);
  const usesMore = untrack(() => form.disabled || form.env_allowlist.length > 0);
  const isRemote = $derived(form.transport !== "stdio" || (hasOnlyUrl && !form.command));
</script>

<div class="columns">
  <Field label={t("form.name")}><input bind:value={name} /></Field>
  <Field label={t("mcp.transport")}>
    <select bind:value={form.transport}>
      <option value="stdio">{t("mcp.stdio")}</option>
      <option value="sse">{t("mcp.sse")}</option>
      {#if !["stdio", "sse"].includes(first)}<option value={first}>
          {first}
        </option>{/if}
    </select>
  </Field>
</div>
{#if isRemote}
  <Field label={t("form.address")} hint={t("mcp.sse_hint")}>
    <FieldInput placeholder="https://example.com/sse" bind:field={form.url} />
  </Field>
{/if}
{#if form.transport === "stdio"}
  <CommandField
    bind:command={form.command}
    bind:args={form.args}
    placeholder="npx -y @modelcontextprotocol/server-memory"
  />
  <EnvField bind:env={form.env} hint={t("mcp.env_hint")} />
{/if}
<Fold label={t("mcp.more_options")} open={usesMore}>
  {#if form.transport === "stdio"}
    <NamesField bind:names={form.env_allowlist} label={t("mcp.allowlist")} hint={t("mcp.allowlist_hint")} />
  {/if}
  {#if showsDetails()}
    <NamesField bind:names={form.sensitive_tools} label={t("mcp.sensitive")} hint={t("mcp.sensitive_hint")} />
  {/if}
  <Check bind:checked={form.disabled} label={t("form.switched_off")} />
</Fold>
