<script lang="ts">
  import { untrack } from "svelte";
  import type { RuleForm, RuleRef } from "#/bindings";
  import Dialog from "#/components/Dialog.svelte";
  import Field from "#/components/Field.svelte";
  import SavesTo from "#/components/SavesTo.svelte";
  import Segmented from "#/components/Segmented.svelte";
  import ToolPicker from "#/components/ToolPicker.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { submit } from "#/lib/changes.svelte";
  import { t } from "#/lib/words.svelte";

  const props: { was?: RuleRef; form: RuleForm; onclose: () => void } = $props();
  const { was, form, onclose } = untrack(() => ({ ...props }));
  const KINDS = ["command", "tool", "folder"] as const;
  const typed = $state(form);
  let kind = $state(form.subject);
  const { layer } = $derived(app);

  const now = $derived(typed[kind]);
  const untouched = untrack(() => JSON.stringify(now));
  const isFilled = $derived({ command: now.pattern, tool: now.tool, folder: now.path }[kind].trim() !== "");

  async function browse(): Promise<void> {
    typed.folder.path = (await call("pick", { what: "folder" }))?.path ?? typed.folder.path;
  }
</script>

<Dialog
  title={t(was ? "permissions.edit" : "permissions.new")}
  size="narrow"
  disabled={!isFilled}
  changed={isFilled && JSON.stringify(now) !== untouched}
  {onclose}
  onsubmit={() => submit(was ? { of: "rule", do: "save", was, now } : { of: "rule", do: "add", layer, now })}
>
  <Segmented
    label={t("permissions.kind")}
    options={KINDS.map((value) => ({ value, label: t(`permissions.kind.${value}`) }))}
    value={kind}
    onchange={(chosen) => (kind = chosen)}
  />
  {#if kind === "folder"}
    <Field label={t("permissions.folder")} hint={t("permissions.folder_hint")} group>
      <div class="line">
        <input class="mono" aria-label={t("permissions.folder")} bind:value={typed.folder.path} />
        <button type="button" class="button" onclick={browse}>{t("word.choose_folder")}</button>
      </div>
    </Field>
    <Segmented
      label={t("permissions.access")}
      options={(["read", "write_reversible"] as const).map((value) => ({
        value,
        label: t(`permissions.access.${value}`),
      }))}
      value={typed.folder.access}
      onchange={(chosen) => (typed.folder.access = chosen)}
    />
  {:else}
    {#if kind === "command"}
      <Field label={t("form.command")} hint={t("permissions.pattern_hint")}>
        <input class="mono" placeholder="npm test" bind:value={typed.command.pattern} />
      </Field>
    {:else}
      <ToolPicker
        label={t("permissions.tool")}
        single
        bind:names={() => [typed.tool.tool].filter(Boolean), ([name = ""]) => (typed.tool.tool = name)}
      />
    {/if}
    <Segmented
      label={t("permissions.action")}
      options={(["allow", "deny"] as const).map((value) => ({ value, label: t(`permissions.${value}`) }))}
      value={now.action}
      onchange={(chosen) => (typed.command.action = typed.tool.action = chosen)}
    />
  {/if}
  {#snippet tools()}{#if !was}<SavesTo />{/if}{/snippet}
</Dialog>
