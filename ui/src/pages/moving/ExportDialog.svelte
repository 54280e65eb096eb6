<!-- Saves the chosen parts of the setup to one file, and then says what is not in it. -->
<script lang="ts">
  import type { Exported, SetupPart } from "#/bindings";
  import Check from "#/components/Check.svelte";
  import Dialog from "#/components/Dialog.svelte";
  import Empty from "#/components/Empty.svelte";
  import Field from "#/components/Field.svelte";
  import JobStatus from "#/components/JobStatus.svelte";
  import Note from "#/components/Note.svelte";
  import { call } from "#/lib/api";
  import { live } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";

  const { onclose }: { onclose: () => void } = $props();
  const contents = live(() => call("setup_contents", {}));
  let saved = $state.raw<Exported | null>(null);
  let isSaving = $state(false);
  let unticked = $state<Partial<Record<SetupPart, boolean>>>({});
  let withProject = $state(false);
  let withKeys = $state(false);
  let passphrase = $state("");
  let again = $state("");

  const rows = $derived(
    (contents.value?.parts ?? []).map(([part, [own, ofProject]]) => ({
      part,
      count: own + (withProject ? ofProject : 0),
    })),
  );
  const parts = $derived(rows.filter(({ part, count }) => count && !unticked[part]).map(({ part }) => part));
  const isEmpty = $derived(contents.value && !contents.value.project && rows.every(({ count }) => !count));
  const differs = $derived(withKeys && !passphrase.startsWith(again));

  async function save(): Promise<boolean> {
    const choice = { parts, with_project: withProject, passphrase: withKeys ? passphrase : null };
    isSaving = true;
    saved = await call("export_setup", { choice }).finally(() => (isSaving = false));
    return false;
  }
</script>

{#if saved}
  <Dialog title={t("setup.title")} {onclose}>
    <Note tone="good">{say(saved.summary)}</Note>
    {#if saved.notes.length}
      <ul class="card">
        {#each saved.notes as note (note)}<li class="cell small">{say(note)}</li>{/each}
      </ul>
    {/if}
  </Dialog>
{:else}
  <Dialog
    title={t("setup.title")}
    subtitle={t("setup.hint")}
    action={t("setup.choose_place")}
    disabled={!parts.length || (withKeys && (!passphrase || passphrase !== again))}
    {onclose}
    onsubmit={save}
  >
    <JobStatus job={contents} doing={t("word.looking")} />
    {#if isEmpty}
      <Empty title={t("setup.nothing")} />
    {:else if contents.value}
      <Field label={t("setup.parts")} group>
        <div class="card">
          <div class="cell parts">
            {#each rows as { part, count } (part)}
              <label class={["check", { muted: !count }]}>
                <input
                  type="checkbox"
                  disabled={!count}
                  bind:checked={() => parts.includes(part), (ticked) => (unticked[part] = !ticked)}
                />
                <span>{t(`setup.part.${part}`)}</span>
                <span class="small">{count}</span>
              </label>
            {/each}
          </div>
        </div>
      </Field>
      <div class="stack">
        {#if contents.value.project}
          <Check
            label={t("setup.with_project", { name: contents.value.project })}
            bind:checked={withProject}
          />
        {/if}
        <div>
          <Check label={t("setup.keys")} bind:checked={withKeys} />
          <p class="small under">{t(withKeys ? "setup.keys_hint" : "setup.no_keys_hint")}</p>
        </div>
        {#if withKeys}
          <div class="under pair">
            <Field label={t("setup.passphrase")}><input type="password" bind:value={passphrase} /></Field>
            <Field label={t("setup.passphrase_again")}><input type="password" bind:value={again} /></Field>
          </div>
          {#if differs}<p class="bad under" role="alert">{t("setup.passphrase_differs")}</p>{/if}
        {/if}
      </div>
    {/if}
    {#if isSaving}<Note tone="busy">{t("setup.saving")}</Note>{/if}
  </Dialog>
{/if}

<style>
  .parts,
  .pair {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--s2) var(--s3);
  }
  .under {
    padding-left: 21px;
  }
</style>
