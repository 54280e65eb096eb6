<!-- The files whose text Fermi adds to an agent's prompt. Each is saved by itself. -->
<script lang="ts">
  import type { Change } from "#/bindings";
  import Field from "#/components/Field.svelte";
  import JobStatus from "#/components/JobStatus.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { submit } from "#/lib/changes.svelte";
  import { job, live } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";

  const { id }: { id: string } = $props();
  const view = live(() => call("agent", { id }));
  const saving = job<boolean>();
  let name = $state("");

  async function change(change: Change): Promise<void> {
    if (await saving.run(() => submit(change))) name = "";
  }
</script>

<Field label={t("agents.knowledge")} hint={t("agents.knowledge_hint")} group>
  {#each view.value?.knowledge ?? [] as file (file.id)}
    {const shown = $derived(file.path.split(/[/\\]/).at(-1))}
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
    />
    <button
      type="button"
      class="button"
      disabled={!name.trim()}
      onclick={() => change({ of: "agent", do: "add_knowledge", id, name })}
    >
      {t("agents.add_file")}
    </button>
  </div>
  {#if saving.error}<JobStatus job={saving} doing="" />{/if}
</Field>
