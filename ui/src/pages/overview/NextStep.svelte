<!-- The one thing to do next on the way to an answer, and what came of the last. -->
<script lang="ts">
  import JobStatus from "#/components/JobStatus.svelte";
  import Note from "#/components/Note.svelte";
  import { app } from "#/lib/app.svelte";
  import { save } from "#/lib/changes.svelte";
  import { say, t, when } from "#/lib/words.svelte";
  import TestReply from "./TestReply.svelte";
  import { sendTest, testOf } from "./testing.svelte";

  const { stage, test, key_check, next_model } = $derived(app.frame.verdict);
  const model = $derived(app.frame.in_use.model?.name);
  const testing = $derived(testOf(model));
  const canTest = $derived(["untested", "failed", "answered", "key_rejected"].includes(stage));

  async function tryInstead(name: string): Promise<void> {
    const layer = app.frame.model_layer;
    if (await save({ of: "model", do: "pick", key: "default_model", layer, name, level: null }))
      await sendTest(name);
  }
</script>

{#if key_check}
  <Note tone={stage === "key_rejected" ? "bad" : "warn"}>
    <p>{t(`check.${key_check.verdict}`)} {key_check.detail ? say(key_check.detail) : ""}</p>
    <button type="button" class="link" onclick={() => app.go("providers")}>{t("test.go_providers")}</button>
  </Note>
{/if}
{#if test && !testing.running}
  <TestReply result={test}>
    {#if next_model}
      <button type="button" class="link" onclick={() => tryInstead(next_model.name)}>
        {t("test.try_model", { model: next_model.label })}
      </button>
    {/if}
  </TestReply>
{/if}
<JobStatus job={testing} doing={t("test.waiting")} />
{#if canTest && !testing.running}
  <div class="line wrap">
    <button
      type="button"
      class={["button", { primary: stage === "untested" }]}
      onclick={() => sendTest(model)}
    >
      {t(test ? "test.again" : "test.send")}
    </button>
    <span class="small">{test ? `${t("test.last", { time: when(test.time) })} ` : ""}{t("test.cost")}</span>
  </div>
{/if}
