<script lang="ts">
  import { untrack } from "svelte";
  import type { ProfileForm } from "#/bindings";
  import Dialog from "#/components/Dialog.svelte";
  import Field from "#/components/Field.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { Form } from "#/lib/forms.svelte";
  import { say, t } from "#/lib/words.svelte";
  import SwitchList from "./SwitchList.svelte";

  const props: { id: number | null; form: ProfileForm; onclose: () => void } = $props();
  const { id, form: given, onclose } = untrack(() => ({ ...props }));
  const MODES = ["read_only", "reversible", "yolo"] as const;
  const form = new Form(given.profile);
  const { now, was } = form;
  const usable = given.models.flatMap(([, models]) => models);
  const modelOf = (name?: string) => usable.find((model) => model.name === name);
  const levels = $derived.by(() => {
    const own = modelOf(now.model?.name)?.levels;
    return own?.flatMap((level) => given.levels.filter(({ value }) => value === level)) ?? given.levels;
  });

  function pickModel(name: string): void {
    now.model = name === was.model?.name ? was.model : name ? { name } : null;
    if (!levels.some(({ value }) => value === now.level)) now.level = null;
  }

  async function save(): Promise<boolean> {
    await call("save_profile", { id, profile: now });
    await app.refresh();
    return true;
  }
</script>

<Dialog
  title={t(id === null ? "profiles.new" : "profiles.edit")}
  subtitle={t(id === null ? "profiles.new_hint" : "profiles.edit_hint")}
  changed={form.changed}
  disabled={!now.name.trim()}
  {onclose}
  onsubmit={save}
>
  <Field label={t("profiles.name")}>
    <input placeholder={t("profiles.name_example")} bind:value={now.name} />
  </Field>
  <div class="columns">
    <Field label={t("setting.default_model")}>
      <select bind:value={() => now.model?.name ?? "", pickModel}>
        <option value="">{t("profiles.leave")}</option>
        {#if was.model && !modelOf(was.model.name)}<option>{was.model.name}</option>{/if}
        {#each given.models as [provider, models], index (index)}
          <optgroup label={provider}>
            {#each models as { name, label }, index (index)}<option value={name}>{label}</option>{/each}
          </optgroup>
        {/each}
      </select>
    </Field>
    <Field label={t("setting.thinking_level")}>
      <select bind:value={now.level}>
        <option value={null}>{t("profiles.leave")}</option>
        {#each levels as { value, label } (value)}<option {value}>{say(label)}</option>{/each}
      </select>
    </Field>
    <Field label={t("setting.permission_mode")}>
      <select bind:value={now.mode}>
        <option value={null}>{t("profiles.leave")}</option>
        {#each MODES as mode (mode)}<option value={mode}>{t(`value.permission_mode.${mode}`)}</option>{/each}
      </select>
    </Field>
  </div>
  <SwitchList label={t("page.mcp")} present={given.present.servers} bind:switches={now.servers} />
  <SwitchList label={t("page.skills")} present={given.present.skills} bind:switches={now.skills} />
</Dialog>
