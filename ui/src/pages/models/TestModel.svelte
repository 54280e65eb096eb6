<!-- A test message for any model, not only the one in use. -->
<script lang="ts">
  import type { Models } from "#/bindings";
  import JobStatus from "#/components/JobStatus.svelte";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { live } from "#/lib/loading.svelte";
  import { t, when } from "#/lib/words.svelte";
  import TestReply from "../overview/TestReply.svelte";
  import { sendTest, testOf } from "../overview/testing.svelte";

  const { models }: { models: Models } = $props();
  let picked = $state<string>();
  const model = $derived(picked ?? models.in_use.model?.name);
  const testing = $derived(testOf(model));
  // The core knows whether a result still holds.
  const last = live(async () => (model && !testing.running ? call("last_test", { model }) : null));
  const test = $derived(!testing.running && last.value?.model === model ? last.value : undefined);
</script>

<Section title={t("test.title")} hint={t("test.hint")}>
  <div class="card">
    <div class="cell stack">
      <div class="line wrap">
        <select aria-label={t("test.model")} bind:value={() => model, (name) => (picked = name)}>
          {#each models.usable as [provider, own] (own)}
            <optgroup label={provider}>
              {#each own as model (model)}<option value={model.name}>{model.label}</option>{/each}
            </optgroup>
          {/each}
        </select>
        <button
          type="button"
          class="button"
          disabled={!model || testing.running}
          onclick={() => sendTest(model)}
        >
          {t("test.send")}
        </button>
      </div>
      <JobStatus job={testing} doing={t("test.waiting")} />
      {#if test}
        {const { label, milliseconds, reply } = $derived(test)}
        {const seconds = $derived((milliseconds / 1000).toFixed(1))}
        <strong>
          {t("answer" in reply ? "verdict.answered" : "verdict.failed", { model: label, seconds })}
        </strong>
        <TestReply result={test} />
      {/if}
      <p class="small">{test ? `${t("test.last", { time: when(test.time) })} ` : ""}{t("test.cost")}</p>
    </div>
  </div>
</Section>

<style>
  select {
    flex: 1;
    min-width: 0;
  }
</style>
