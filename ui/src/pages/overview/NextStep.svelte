<!-- The one thing to do next on the way to an answer, and what came of the last. -->
<script lang="ts">
  import JobStatus from "#/components/JobStatus.svelte";
  import { app } from "#/lib/app.svelte";
  import { save } from "#/lib/changes.svelte";
  import { t, when } from "#/lib/words.svelte";
  import InstallStatus from "../about/InstallStatus.svelte";
  import { installFermi, installing } from "../about/installing.svelte";
  import OpenFermi from "../about/OpenFermi.svelte";
  import CheckNote from "../providers/CheckNote.svelte";
  import TestReply from "./TestReply.svelte";
  import { sendTest, testOf } from "./testing.svelte";

  const { stage, needs_install, test, key_check, next_model } = $derived(app.frame.verdict);
  const model = $derived(app.frame.in_use.model?.name);
  const testing = $derived(testOf(model));
  const canTest = $derived(["untested", "failed", "answered", "key_rejected"].includes(stage));

  async function installAndTest(): Promise<void> {
    if (await installFermi()) await sendTest(model);
  }

  async function tryInstead(name: string): Promise<void> {
    const layer = app.frame.model_layer;
    if (await save({ of: "model", do: "pick", key: "default_model", layer, name, level: null }))
      await sendTest(name);
  }
</script>

<!-- A failed test has the newer word on the same trouble. -->
{#if key_check && !(stage === "failed" && key_check.verdict === "limited")}
  <CheckNote found={key_check} isSaved>
    {#if key_check.verdict !== "unreachable"}
      <div>
        <button type="button" class="link" onclick={() => app.go("providers")}>
          {t("test.go_providers")}
        </button>
      </div>
    {/if}
  </CheckNote>
{/if}
{#if test && !testing.running && !testing.error}
  <TestReply result={test}>
    {#if next_model}
      <button type="button" class="link" onclick={() => tryInstead(next_model.name)}>
        {t("test.try_model", { model: next_model.label })}
      </button>
    {/if}
  </TestReply>
{/if}
<JobStatus job={testing} doing={t("test.waiting")} />
{#if needs_install || installing.running}<InstallStatus />{/if}
{#if installing.running || testing.running}
  <!-- The job's own line says what is going on, and has Stop. -->
{:else if stage === "not_installed"}
  <div class="line wrap">
    <button type="button" class="button primary" onclick={installAndTest}>
      {t("verdict.install_and_test")}
    </button>
    <button type="button" class="button" onclick={() => installFermi()}>{t("verdict.install_only")}</button>
  </div>
  <p class="small">{t("test.cost")}</p>
{:else if needs_install}
  <div class="line wrap">
    <span class="muted">{t("verdict.not_installed")}</span>
    <button type="button" class="link" onclick={() => installFermi()}>{t("verdict.install")}</button>
  </div>
{:else if canTest}
  <div class="line wrap">
    <button
      type="button"
      class={["button", { primary: stage !== "answered" }]}
      onclick={() => sendTest(model)}
    >
      {t(test ? "test.again" : "test.send")}
    </button>
    <OpenFermi primary={stage === "answered"} />
  </div>
  <p class="small">{test ? `${t("test.last", { time: when(test.time) })} ` : ""}{t("test.cost")}</p>
{:else if stage === "checking"}
  <!-- The room that the buttons will take. -->
  <div class="room"></div>
  <p class="small room-for-words" aria-hidden="true">{t("test.cost")}</p>
{/if}

<style>
  .room {
    height: var(--control);
  }
  .room-for-words {
    visibility: hidden;
  }
</style>
