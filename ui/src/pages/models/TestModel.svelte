<!-- A test message for any model, not only the one in use. -->
<script lang="ts">
  import type { Models } from "#/bindings";
  import JobStatus from "#/components/JobStatus.svelte";
  import Section from "#/components/Section.svelte";
  import { t } from "#/lib/words.svelte";
  import TestReply from "../overview/TestReply.svelte";
  import { sendTest, testOf } from "../overview/testing.svelte";

  const { models }: { models: Models } = $props();
  let picked = $state<string>();
  const model = $derived(picked ?? models.in_use.model?.name);
  const testing = $derived(testOf(model));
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
      {#if testing.value}
        {const { label, milliseconds, reply } = $derived(testing.value)}
        {const seconds = $derived((milliseconds / 1000).toFixed(1))}
        <strong>
          {t("answer" in reply ? "verdict.answered" : "verdict.failed", { model: label, seconds })}
        </strong>
        <TestReply result={testing.value} />
      {/if}
      <p class="small">{t("test.cost")}</p>
    </div>
  </div>
</Section>

<style>
  select {
    flex: 1;
    min-width: 0;
  }
</style>
