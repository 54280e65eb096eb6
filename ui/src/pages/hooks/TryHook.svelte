<script lang="ts">
  import { onMount } from "svelte";
  import type { HookForm, Text, Trial } from "#/bindings";
  import Dialog from "#/components/Dialog.svelte";
  import Field from "#/components/Field.svelte";
  import Fold from "#/components/Fold.svelte";
  import JobStatus from "#/components/JobStatus.svelte";
  import Note from "#/components/Note.svelte";
  import { call } from "#/lib/api";
  import { parseObject } from "#/lib/drafts.svelte";
  import { shown } from "#/lib/fields";
  import { derivedJob, jobAbout } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";

  interface Props {
    id: string | null;
    hook: HookForm;
    /** What a recipe does, in place of its command. */
    does?: Text;
    /** Where an imported hook's own command begins among the arguments. */
    from?: number;
    onclose: () => void;
  }

  interface Sample {
    toolArgs?: { command?: string; path?: string };
    userPrompt?: string;
  }

  const { id, hook, does, from, onclose }: Props = $props();
  const line = derivedJob(async () =>
    from === undefined
      ? call("join_command", { command: hook.command, args: hook.args })
      : hook.args.slice(from).map(shown).join(" "),
  );
  let sample = $state("");
  const trial = jobAbout<Trial>(() => sample);

  const event = $derived<Sample>(parseObject(sample) ?? {});
  const edit = (change: Sample): void => void (sample = JSON.stringify({ ...event, ...change }, null, 2));

  onMount(async () => (sample = (await call("hook_sample", { hook })) ?? ""));

  function run(): boolean {
    void trial.run((control) => call("try_hook", { id, hook, sample }, control));
    return false;
  }
</script>

<Dialog
  title={t("hooks.try_title")}
  subtitle={t(does ? "recipe.try_hint" : "hooks.try_hint")}
  action={t("hooks.run")}
  disabled={!sample}
  {onclose}
  onsubmit={run}
>
  {#if does}<p>{say(does)}</p>{:else}<code>{line.value}</code>{/if}
  {#each ["command", "path"] as const as name (name)}
    {#if event.toolArgs?.[name] !== undefined}
      <Field label={t(`hooks.sample_${name}`)}>
        <input
          class="mono"
          bind:value={
            () => event.toolArgs?.[name], (typed) => edit({ toolArgs: { ...event.toolArgs, [name]: typed } })
          }
        />
      </Field>
    {/if}
  {/each}
  {#if event.userPrompt !== undefined}
    <Field label={t("hooks.sample_message")}>
      <input bind:value={() => event.userPrompt, (userPrompt) => edit({ userPrompt })} />
    </Field>
  {/if}
  <Fold label={t("hooks.sample")}>
    <textarea class="mono" rows="9" aria-label={t("hooks.sample")} bind:value={sample}></textarea>
  </Fold>
  <JobStatus job={trial} doing={t("word.running")} />
  {#if trial.value}
    {const { decision, denied, is_idle, failure, output, errors, milliseconds } = $derived(trial.value)}
    <div class="stack" {@attach (result) => result.scrollIntoView({ block: "nearest" })}>
      {#if failure}<Note tone="bad">{say(failure)}</Note>{/if}
      <Note tone={denied || is_idle ? "warn" : failure ? "plain" : "good"}>
        {say(decision)}
        {t("hooks.took", { milliseconds })}
      </Note>
      {#if output || errors}<Fold label={t("hooks.what_it_printed")} open={!does || failure !== null}>
          {#each [["hooks.output", output], ["hooks.errors", errors]] as const as [label, printed] (label)}
            {#if printed}<Field label={t(label)}>
                <textarea class="mono" readonly rows={Math.min(6, printed.split("\n").length)}
                  >{printed}</textarea
                >
              </Field>{/if}
          {/each}
        </Fold>{/if}
    </div>
  {/if}
</Dialog>
