<script lang="ts">
  import type { EntryView } from "#/bindings";
  import Dialog from "#/components/Dialog.svelte";
  import Empty from "#/components/Empty.svelte";
  import More from "#/components/More.svelte";
  import Page from "#/components/Page.svelte";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { live } from "#/lib/loading.svelte";
  import { t, wording } from "#/lib/words.svelte";
  import HistoryRow from "./HistoryRow.svelte";

  let shown = $state(20);
  const view = live(() => call("history", { described: shown }));
  const entries = $derived(view.value ?? []);
  const days = $derived.by(() => {
    const all: { name: string; entries: EntryView[] }[] = [];
    for (const entry of entries.filter(({ subject }) => subject)) {
      const [name, last] = [dayName(entry.time), all.at(-1)];
      if (last?.name === name) last.entries.push(entry);
      else all.push({ name, entries: [entry] });
    }
    return all;
  });
  let asksToClear = $state(false);

  function dayName(time: number): string {
    const [day, now] = [new Date(time), new Date()];
    const isDaysAgo = (count: number): boolean =>
      day.toDateString() ===
      new Date(now.getFullYear(), now.getMonth(), now.getDate() - count).toDateString();
    if (isDaysAgo(0)) return t("history.today");
    if (isDaysAgo(1)) return t("history.yesterday");
    return day.toLocaleDateString(wording().language, { dateStyle: "long" });
  }

  async function clear(): Promise<boolean> {
    await call("clear_history", {});
    await app.refresh();
    return true;
  }
</script>

<Page {view}>
  {#snippet actions()}
    {#if entries.length}<button type="button" class="button" onclick={() => (asksToClear = true)}>
        {t("history.clear")}
      </button>{/if}
  {/snippet}
  {#if entries.length}
    {#each days as day, index (index)}
      <Section title={day.name}>
        <ol class="card">
          {#each day.entries as entry (entry.id)}<HistoryRow {entry} />{/each}
        </ol>
      </Section>
    {/each}
    <More bind:shown total={entries.length} eager={!view.running} />
  {:else}
    <Empty title={t("history.empty")} hint={t("history.empty_hint")} />
  {/if}
</Page>

{#if asksToClear}
  <Dialog
    title={t("history.clear_title")}
    size="narrow"
    action={t("history.clear")}
    dangerous
    onclose={() => (asksToClear = false)}
    onsubmit={clear}
  >
    <p>{t("history.clear_hint")}</p>
  </Dialog>
{/if}
