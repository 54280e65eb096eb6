<script lang="ts">
  import { onMount } from "svelte";
  import type { HookForm, Trial } from "#/bindings";
  import Dialog from "#/components/Dialog.svelte";
  import Field from "#/components/Field.svelte";
  import JobStatus from "#/components/JobStatus.svelte";
  import Note from "#/components/Note.svelte";
  import { call } from "#/lib/api";
  import { derivedJob, job } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";

  const { id, hook, onclose }: { id: string | null; hook: HookForm; onclose: () => void } = $props();
  const line = derivedJob(() => call("join_command", { command: hook.command, args: hook.args }));
  const trial = job<Trial>();
  let sample = $state("");

  onMount(async () => (sample = (await call("hook_sample", { hook })) ?? ""));

  function run(): boolean {
    void trial.run((control) => call("try_hook", { id, hook, sample }, control));
    return false;
  }
</script>

<Dialog
  title={t("hooks.try_title")}
  subtitle={t("hooks.try_hint")}
  action={t("hooks.run")}
  disabled={!sample}
  {onclose}
  onsubmit={run}
>
  <code>{line.value}</code>
  <Field label={t("hooks.sample")}><textarea class="mono" rows="9" bind:value={sample}></textarea></Field>
  <JobStatus job={trial} doing={t("word.running")} />
  {#if trial.value}
    {const { decision, denied, is_idle, failure, output, errors, milliseconds } = $derived(trial.value)}
    <div class="stack" {@attach (result) => result.scrollIntoView({ block: "nearest" })}>
      {#if failure}<Note tone="bad">{say(failure)}</Note>{/if}
      <Note tone={denied || is_idle ? "warn" : failure ? "plain" : "good"}>
        {say(decision)}
        {t("hooks.took", { milliseconds })}
      </Note>
      {#each [["hooks.output", output], ["hooks.errors", errors]] as const as [label, printed] (label)}
        {#if printed}<Field label={t(label)}>
            <textarea class="mono" readonly rows={Math.min(6, printed.split("\n").length)}>{printed}</textarea
            >
          </Field>{/if}
      {/each}
    </div>
  {/if}
</Dialog>
