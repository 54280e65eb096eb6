<script lang="ts">
  import { untrack } from "svelte";
  import type { Found, Probe, ServerForm, ServerView } from "#/bindings";
  import Check from "#/components/Check.svelte";
  import CommandField from "#/components/CommandField.svelte";
  import Dialog from "#/components/Dialog.svelte";
  import EnvField from "#/components/EnvField.svelte";
  import Field from "#/components/Field.svelte";
  import FieldInput from "#/components/FieldInput.svelte";
  import LayerField from "#/components/LayerField.svelte";
  import NamesField from "#/components/NamesField.svelte";
  import { app } from "#/lib/app.svelte";
  import { submit } from "#/lib/changes.svelte";
  import { Form } from "#/lib/forms.svelte";
  import { job } from "#/lib/loading.svelte";
  import { short, t } from "#/lib/words.svelte";
  import TestResult from "./TestResult.svelte";
  import { test } from "./tests.svelte";

  const props: { item?: Found<ServerView>; onclose: () => void } = $props();
  const item = untrack(() => props.item);
  const BLANK: ServerForm = {
    transport: "stdio",
    command: "",
    args: [],
    url: "",
    env: {},
    env_allowlist: [],
    sensitive_tools: [],
    disabled: false,
  };
  const form = new Form(item?.details.form ?? BLANK);
  const { was } = form;
  let name = $state(item?.name ?? "");
  let layer = $state(app.layer);
  const probe = job<Probe>();
  const isRemote = $derived(
    form.now.transport !== "stdio" || (item?.details.has_only_url && !form.now.command),
  );

  const onsubmit = (): Promise<boolean> =>
    submit(
      item
        ? { of: "server", do: "save", id: item.file.id, name, was, now: form.now }
        : { of: "server", do: "add", layer, name, now: form.now },
    );
</script>

<Dialog
  title={item ? t("word.edit_named", { name: item.name }) : t("mcp.new")}
  subtitle={item && short(item.file.path)}
  changed={form.changed}
  onclose={props.onclose}
  {onsubmit}
>
  <div class="columns">
    <Field label={t("form.name")}><input bind:value={name} /></Field>
    <Field label={t("mcp.transport")}>
      <select bind:value={form.now.transport}>
        <option value="stdio">{t("mcp.stdio")}</option>
        <option value="sse">{t("mcp.sse")}</option>
        {#if !["stdio", "sse"].includes(was.transport)}<option value={was.transport}>
            {was.transport}
          </option>{/if}
      </select>
    </Field>
  </div>
  {#if isRemote}
    <Field label={t("form.address")} hint={t("mcp.sse_hint")}>
      <FieldInput placeholder="https://example.com/sse" bind:field={form.now.url} />
    </Field>
  {/if}
  {#if form.now.transport === "stdio"}
    <CommandField
      bind:command={form.now.command}
      bind:args={form.now.args}
      placeholder="npx -y @modelcontextprotocol/server-memory"
    />
    <EnvField bind:env={form.now.env} hint={t("mcp.env_hint")} />
    <NamesField
      bind:names={form.now.env_allowlist}
      label={t("mcp.allowlist")}
      hint={t("mcp.allowlist_hint")}
    />
  {/if}
  <NamesField
    bind:names={form.now.sensitive_tools}
    label={t("mcp.sensitive")}
    hint={t("mcp.sensitive_hint")}
  />
  <Check bind:checked={form.now.disabled} label={t("form.switched_off")} />
  <div
    class="result"
    {@attach (end) =>
      void ((probe.running || probe.value || probe.error) && end.scrollIntoView({ block: "nearest" }))}
  >
    <TestResult job={probe} />
  </div>
  {#snippet tools()}<button
      type="button"
      class="button"
      onclick={() => test(probe, { id: item?.file.id ?? null, form: form.now })}
    >
      {t("mcp.test")}
    </button>
    {#if !item}<LayerField bind:layer />{/if}{/snippet}
</Dialog>

<style>
  .result {
    scroll-margin-bottom: var(--s5);
  }
</style>
