<script lang="ts">
  import { untrack } from "svelte";
  import type { Column, ProjectRow } from "#/bindings";
  import Check from "#/components/Check.svelte";
  import Dialog from "#/components/Dialog.svelte";
  import Field from "#/components/Field.svelte";
  import { call } from "#/lib/api";
  import { perform } from "#/lib/changes.svelte";
  import { t } from "#/lib/words.svelte";

  const { projects, columns, onclose }: { projects: ProjectRow[]; columns: Column[]; onclose: () => void } =
    $props();
  let from = $state(
    untrack(
      () => (projects.find((row) => Object.keys(row.overrides).length) ?? projects[0])?.project.id ?? "",
    ),
  );
  let isShared = $state(false);
  const layer = $derived(isShared ? "project" : "private");
  const leftOut = $state<Record<string, boolean>>({});
  const overrides = $derived(projects.find((row) => row.project.id === from)?.overrides ?? {});
  const keys = $derived(Object.keys(overrides).filter((key) => !leftOut[key]));
  const targets = $derived(
    projects.map((row) => row.project).filter(({ id, is_gone }) => id !== from && !is_gone),
  );
</script>

<Dialog
  title={t("compare.copy_title")}
  size="narrow"
  action={t("word.copy")}
  disabled={!keys.length || !targets.length}
  {onclose}
  onsubmit={() =>
    perform((consent) =>
      call("copy_overrides", { from, keys, to: targets.map(({ id }) => id), layer, consent }),
    )}
>
  <Field
    label={t("compare.copy_from")}
    hint={t("compare.copy_to", { names: targets.map(({ name }) => name).join(", ") })}
  >
    <select bind:value={from}>
      {#each projects as { project } (project.id)}<option value={project.id}>{project.name}</option>{/each}
    </select>
  </Field>
  <div>
    {#each columns as { key, label } (key)}
      {const own = $derived(overrides[key])}
      {#if own}<Check
          bind:checked={() => !leftOut[key], (on) => (leftOut[key] = !on)}
          label={t("did.set", { label, value: own.shown })}
        />{/if}
    {/each}
    {#if !Object.keys(overrides).length}<p class="muted">{t("compare.nothing_to_copy")}</p>{/if}
  </div>
  <Check bind:checked={isShared} label={t("frame.copy_shared")} />
</Dialog>
