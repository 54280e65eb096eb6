<script lang="ts">
  import { untrack } from "svelte";
  import type { EventView, Found, HookForm, HookView } from "#/bindings";
  import Check from "#/components/Check.svelte";
  import CommandField from "#/components/CommandField.svelte";
  import Dialog from "#/components/Dialog.svelte";
  import EnvField from "#/components/EnvField.svelte";
  import Field from "#/components/Field.svelte";
  import Fold from "#/components/Fold.svelte";
  import NamesField from "#/components/NamesField.svelte";
  import SavesTo from "#/components/SavesTo.svelte";
  import ToolPicker from "#/components/ToolPicker.svelte";
  import { app } from "#/lib/app.svelte";
  import { submit } from "#/lib/changes.svelte";
  import { Form } from "#/lib/forms.svelte";
  import { say, short, showsDetails, t } from "#/lib/words.svelte";
  import OriginalCommand from "./OriginalCommand.svelte";
  import TryHook from "./TryHook.svelte";

  const props: { item?: Found<HookView>; events: EventView[]; onclose: () => void } = $props();
  const { item, events, onclose } = untrack(() => ({ ...props }));
  const BLANK: HookForm = {
    name: "",
    event: events[0]?.name ?? "",
    command: "",
    args: [],
    env: {},
    tool_names: [],
    agent_ids: [],
    timeout_ms: null,
    fail_closed: false,
    disabled: false,
  };
  const form = new Form(item?.details.form ?? BLANK);
  const event = $derived(events.find(({ name }) => name === form.now.event));
  const original = item?.details.original;
  const { layer } = $derived(app);
  let tries = $state(false);

  const onsubmit = (): Promise<boolean> =>
    submit(
      item
        ? { of: "hook", do: "save", id: item.file.id, was: form.was, now: form.now }
        : { of: "hook", do: "create", layer, now: form.now },
    );
</script>

<Dialog
  title={item ? t("word.edit_named", { name: item.name }) : t("hooks.new")}
  subtitle={item && showsDetails() ? short(item.file.path) : undefined}
  changed={form.changed}
  {onclose}
  {onsubmit}
>
  <div class="columns">
    <Field label={t("form.name")}><input bind:value={form.now.name} /></Field>
    <Field
      label={t("hooks.event")}
      hint={event && (showsDetails() ? `${event.name} · ` : "") + say(event.help)}
    >
      <select bind:value={form.now.event}>
        {#each events.filter(({ fires, name }) => fires || name === form.was.event) as { name, label } (name)}<option
            value={name}
          >
            {say(label)}
          </option>{/each}
      </select>
    </Field>
  </div>
  {#if original}
    <OriginalCommand bind:args={form.now.args} {original} />
  {:else}
    <CommandField
      bind:command={form.now.command}
      bind:args={form.now.args}
      placeholder="python3 scripts/check.py"
    />
  {/if}
  {#if event?.filters_tools}
    <ToolPicker bind:names={form.now.tool_names} label={t("hooks.tools")} hint={t("hooks.tools_hint")} />
  {/if}
  <Fold
    label={t("hooks.more")}
    open={!original && (Object.keys(form.was.env).length > 0 || form.was.agent_ids.length > 0)}
  >
    <div class="columns">
      {#if event?.filters_agents}<NamesField
          bind:names={form.now.agent_ids}
          label={t("hooks.agents")}
          hint={t("hooks.agents_hint")}
        />{/if}
      <Field label={t("hooks.timeout")}>
        <input
          type="number"
          step="any"
          placeholder="10"
          bind:value={
            () => form.now.timeout_ms && form.now.timeout_ms / 1000,
            (seconds) =>
              (form.now.timeout_ms = seconds === null ? null : Math.max(0, Math.round(seconds * 1000)))
          }
        />
      </Field>
    </div>
    <EnvField bind:env={form.now.env} hint={t("hooks.env_hint")} />
    <div>
      {#if event?.can_deny}<Check bind:checked={form.now.fail_closed} label={t("hooks.fail_closed")} />{/if}
      <Check bind:checked={form.now.disabled} label={t("form.switched_off")} />
    </div>
  </Fold>
  {#snippet tools()}<button
      type="button"
      class="button"
      disabled={!form.now.command}
      onclick={() => (tries = true)}
    >
      {t("hooks.try")}
    </button>
    {#if !item}<SavesTo />{/if}{/snippet}
</Dialog>
{#if tries}<TryHook
    id={item?.file.id ?? null}
    hook={form.now}
    from={original?.at}
    onclose={() => (tries = false)}
  />{/if}
