<!-- When each provider last listed its models, and the way to ask again. -->
<script lang="ts">
  import type { ListStatus, Text } from "#/bindings";
  import JobStatus from "#/components/JobStatus.svelte";
  import Note from "#/components/Note.svelte";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { lastingJob } from "#/lib/loading.svelte";
  import { t, when } from "#/lib/words.svelte";

  const { lists }: { lists: ListStatus[] } = $props();
  /** Its value is why Fermi's registry was not fetched. */
  const refreshing = lastingJob<Text | null>("refresh_models");

  const refresh = (): Promise<unknown> =>
    refreshing.run(async (control) => {
      const failure = await call("refresh_models", {}, control);
      await app.refresh();
      return failure;
    });

  function summary({ listed_at, count, barred, failure }: ListStatus): string {
    if (!listed_at) return t(failure ? "today.own" : "today.never");
    const listed = t("today.listed", { count, time: when(listed_at) });
    return barred.length ? `${listed} · ${t("today.barred", { count: barred.length })}` : listed;
  }
</script>

<Section title={t("today.title")} hint={t("today.hint")}>
  {#snippet actions()}
    <button type="button" class="button" onclick={() => refreshing.running || refresh()}>
      {t("today.refresh")}
    </button>
  {/snippet}
  <JobStatus job={refreshing} doing={t("today.asking")} />
  <ul class="card">
    {#each lists as list (list.id)}
      <li class="cell stack" data-name={list.name}>
        <div>
          <strong>{list.name}</strong>
          <p class="small">{summary(list)}</p>
        </div>
        {#if list.failure}
          <Note tone="warn">{t("today.failed", { name: list.name, cause: list.failure })}</Note>
        {:else if !list.count}
          <Note tone="warn">{t("today.none_usable", { name: list.name })}</Note>
        {/if}
      </li>
    {/each}
  </ul>
  {#if refreshing.value}<p class="small">{t("today.registry_failed", { cause: refreshing.value })}</p>{/if}
</Section>
