<!-- The one checklist, for another tool or for a saved setup. -->
<script lang="ts">
  import { onDestroy, onMount } from "svelte";
  import type { Checklist, ChecklistSource } from "#/bindings";
  import Dialog from "#/components/Dialog.svelte";
  import Field from "#/components/Field.svelte";
  import JobStatus from "#/components/JobStatus.svelte";
  import More from "#/components/More.svelte";
  import Note from "#/components/Note.svelte";
  import { call } from "#/lib/api";
  import { perform } from "#/lib/changes.svelte";
  import { job } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";
  import ChecklistGroup from "./ChecklistGroup.svelte";
  import { Tick } from "./ticks.svelte";

  const { name, source, onclose }: { name: string; source: ChecklistSource; onclose: () => void } = $props();
  const COUNTED = ["needs_answer", "clashes", "impossible", "already_there"] as const;
  const reading = job<Checklist | undefined>();
  let isLocked = $state(false);
  let passphrase = $state("");
  let shown = $state(20);

  const groups = $derived(
    (reading.value?.groups ?? []).map(({ project, lines }) => ({
      project,
      ticks: lines.map((line) => new Tick(line)),
    })),
  );
  const all = $derived(groups.flatMap((group) => group.ticks));
  const ticked = $derived(all.filter((tick) => tick.isOn));
  const counts = $derived(
    COUNTED.map(
      (prospect) => [prospect, all.filter(({ line }) => line.prospect === prospect).length] as const,
    )
      .filter(([, count]) => count)
      .map(([prospect, count]) => t(`bring.count.${prospect}`, { count })),
  );

  async function read(): Promise<void> {
    const opened = source.from === "file" ? { ...source, passphrase: passphrase || null } : source;
    if (await reading.run((control) => call("checklist", { source: opened }, control))) isLocked = false;
  }

  async function onsubmit(): Promise<boolean> {
    const id = reading.value?.id;
    if (!id) return read().then(() => false);
    return perform((consent) => call("bring_in", { id, taken: ticked.map((tick) => tick.taken), consent }));
  }

  onMount(async () => {
    await reading.run(async () => {
      isLocked = source.from === "file" && (await call("setup_has_keys", { id: source.id }));
      return undefined;
    });
    if (!isLocked && !reading.error) await read();
  });
  onDestroy(() => void call("close_checklist", { id: reading.value?.id ?? "" }));
</script>

<Dialog
  title={t("bring.title", { name })}
  subtitle={t("bring.only_read")}
  size={isLocked || !reading.value ? "narrow" : "wide"}
  action={isLocked ? t("bring.unlock") : t("bring.preview", { count: ticked.length })}
  disabled={reading.running || (isLocked ? !passphrase : !ticked.length)}
  {onclose}
  {onsubmit}
>
  {#if isLocked}
    <Field label={t("bring.passphrase")} hint={t("bring.passphrase_hint")}>
      <input type="password" bind:value={passphrase} {@attach (field) => field.focus()} />
    </Field>
  {/if}
  <JobStatus job={reading} doing={t("word.looking")} />
  {#if reading.value}
    {const { id } = $derived(reading.value)}
    {#if all.every((tick) => tick.line.prospect === "already_there")}
      <Note tone="good">{t("bring.all_there")}</Note>
    {:else if counts.length}
      <p class="muted">{[t("bring.count.all", { count: all.length }), ...counts].join(" · ")}</p>
    {/if}
    <div class="stack">
      {#each groups.slice(0, shown) as { project, ticks } (ticks)}<ChecklistGroup
          {id}
          {project}
          {ticks}
        />{/each}
      <More bind:shown total={groups.length} />
    </div>
  {/if}
  {#snippet tools()}
    {#if isLocked}
      <button type="button" class="link" onclick={() => ((passphrase = ""), read())}>
        {t("bring.without_keys")}
      </button>
    {/if}
  {/snippet}
</Dialog>
