<script lang="ts">
  import { untrack } from "svelte";
  import type { Layer, Rule, RuleRef } from "#/bindings";
  import Dialog from "#/components/Dialog.svelte";
  import Field from "#/components/Field.svelte";
  import LayerField from "#/components/LayerField.svelte";
  import Segmented from "#/components/Segmented.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { submit } from "#/lib/changes.svelte";
  import { t } from "#/lib/words.svelte";

  const props: { was?: RuleRef; tools: string[]; onclose: () => void } = $props();
  const { was, tools, onclose } = untrack(() => ({ ...props }));
  const KINDS = ["command", "tool", "folder"] as const;
  const first = was?.rule ?? {
    kind: "tool_pattern",
    action: "allow",
    tool: "",
    pattern: "",
    access: "",
    path: "",
  };
  const typed = $state({ ...first, access: first.access || "read" });
  let kind = $state<(typeof KINDS)[number]>(
    first.kind === "external_path" ? "folder" : first.pattern || !was ? "command" : "tool",
  );
  let layer = $state<Layer>(app.personalLayer);
  const id = $props.id();

  const now: Rule = $derived(
    {
      command: {
        ...typed,
        kind: "tool_pattern",
        tool: first.pattern && first.tool.startsWith("bash") ? first.tool : "bash",
      },
      tool: { ...typed, kind: "tool_pattern", pattern: "" },
      folder: { ...typed, kind: "external_path", action: "allow" },
    }[kind],
  );
  const untouched = untrack(() => JSON.stringify(now));
  const isFilled = $derived(
    { command: typed.pattern, tool: typed.tool, folder: typed.path }[kind].trim() !== "",
  );

  async function browse(): Promise<void> {
    typed.path = (await call("pick", { what: "folder" }))?.path ?? typed.path;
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
        <input class="mono" aria-label={t("permissions.folder")} bind:value={typed.path} />
        <button type="button" class="button" onclick={browse}>{t("word.choose_folder")}</button>
      </div>
    </Field>
    <Segmented
      label={t("permissions.access")}
      options={["read", "write_reversible"].map((value) => ({
        value,
        label: t(`permissions.access.${value}`),
      }))}
      value={typed.access}
      onchange={(chosen) => (typed.access = chosen)}
    />
  {:else}
    {#if kind === "command"}
      <Field label={t("form.command")} hint={t("permissions.pattern_hint")}>
        <input class="mono" placeholder="git push" bind:value={typed.pattern} />
      </Field>
    {:else}
      <Field label={t("permissions.tool")} hint={t("permissions.tool_hint")}>
        <input class="mono" list={id} placeholder="web_fetch" bind:value={typed.tool} />
      </Field>
      <datalist {id}>
        {#each tools as tool (tool)}<option value={tool}></option>{/each}
      </datalist>
    {/if}
    <Segmented
      label={t("permissions.action")}
      options={["allow", "deny"].map((value) => ({ value, label: t(`permissions.${value}`) }))}
      value={typed.action}
      onchange={(chosen) => (typed.action = chosen)}
    />
  {/if}
  {#if !was}<LayerField bind:layer />{/if}
</Dialog>
