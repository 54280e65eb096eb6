<!-- The files whose text Fermi adds to an agent's prompt. Each is saved by itself. -->
<script lang="ts">
  import type { Change } from "#/bindings";
  import Fold from "#/components/Fold.svelte";
  import JobStatus from "#/components/JobStatus.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { submit } from "#/lib/changes.svelte";
  import { isComposing } from "#/lib/forms.svelte";
  import { job, live } from "#/lib/loading.svelte";
  import { fileName, t } from "#/lib/words.svelte";

  const { id }: { id: string } = $props();
  const view = live(() => call("agent", { id }));
  const saving = job<boolean>();
  let name = $state("");

  const change = (change: Change): Promise<boolean | undefined> => saving.run(() => submit(change));

  async function add(): Promise<void> {
    if (await change({ of: "agent", do: "add_knowledge", id, name })) name = "";
  }

  /** Enter would otherwise save and close the form around this field. */
  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || isComposing(event)) return;
    event.preventDefault();
    if (name.trim()) void add();
  }
</script>

<Fold label={t("agents.knowledge")} open={Boolean(view.value?.knowledge.length)}>
  <div class="stack">
    <p class="small">{t("agents.knowledge_hint")}</p>
    {#each view.value?.knowledge ?? [] as file (file.id)}
      {const shown = $derived(fileName(file.path))}
      <div class="line" data-name={shown}>
        <code class="grow">{shown}</code>
        <button type="button" class="quiet" onclick={() => app.edit(file)}>{t("word.edit")}</button>
        <button
          type="button"
          class="quiet"
          onclick={() => change({ of: "document", do: "delete", id: file.id })}
        >
          {t("word.delete")}
        </button>
      </div>
    {/each}
    <div class="line">
      <input
        class="mono"
        aria-label={t("agents.knowledge_name")}
        placeholder="style-guide.md"
        bind:value={name}
        {onkeydown}
      />
      <button type="button" class="button" disabled={!name.trim()} onclick={add}>
        {t("agents.add_file")}
      </button>
    </div>
    {#if saving.error}<JobStatus job={saving} doing="" />{/if}
  </div>
</Fold>
