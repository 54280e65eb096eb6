<!-- One converted server: the converter's report, its questions, and Test. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Layer, Probe, ServerForm } from "#/bindings";
  import Check from "#/components/Check.svelte";
  import Field from "#/components/Field.svelte";
  import Segmented from "#/components/Segmented.svelte";
  import { call } from "#/lib/api";
  import { job } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";
  import type { Choice } from "./choices.svelte";
  import ServerFields from "./ServerFields.svelte";
  import TestResult from "./TestResult.svelte";

  const { choice, chosen, layer }: { choice: Choice; chosen: Choice[]; layer: Layer } = $props();
  const { candidate } = $derived(choice);
  const TONES = { as_is: "good", changed: "accent", needs_input: "warn", impossible: "bad" };
  const isAlreadyIn = $derived(candidate.already_in.includes(layer));
  const probe = job<Probe>();
  const test = (): void =>
    void probe.run((control) => call("test_candidate", { pick: choice.pick }, control));
  const opening = job<ServerForm>();

  async function edit(): Promise<void> {
    choice.form = await opening.run(() =>
      call("candidate_form", { id: candidate.id, unwrap: choice.pick.unwrap }),
    );
  }

  // A result speaks only for the values that were tested.
  const values = $derived(JSON.stringify([choice.answers, choice.unwraps, choice.form]));
  $effect(() => {
    void values;
    untrack(() => probe.clear());
  });
</script>

<li class="cell stack" data-name={candidate.name}>
  <div class="line">
    <label class="check grow">
      <input
        type="checkbox"
        disabled={candidate.verdict === "impossible"}
        bind:checked={() => choice.isChosen, (on) => (choice.isChosen = on)}
      />
      <strong class="clip">{candidate.name}</strong>
      <span class="tag {isAlreadyIn ? '' : TONES[candidate.verdict]}">
        {t(isAlreadyIn ? "verdict.already" : `verdict.${candidate.verdict}`)}
      </span>
    </label>
    {#if choice.isChosen && !choice.form}
      <button type="button" class="button" onclick={edit}>{t("paste.edit")}</button>
    {/if}
    {#if choice.isChosen}<button type="button" class="button" onclick={test}>
        {t("mcp.test")}
      </button>{/if}
  </div>
  <div class="stack details">
    <!-- Beside its button: under the questions and the form it would be out of sight. -->
    {#if choice.isChosen}<TestResult job={probe} />{/if}
    {#if candidate.target && !choice.form}<code class="muted">
        {candidate.target.replace(
          /\$\{input:([^}]*)\}/g,
          (_, id) => `‹${candidate.questions.find((question) => question.id === id)?.label}›`,
        )}
      </code>{/if}
    {#if candidate.notes.length}
      <ul class="small bullets">
        {#each candidate.notes as note, index (index)}<li>{say(note)}</li>{/each}
      </ul>
    {/if}
    {#if choice.isChosen}
      {#if candidate.can_unwrap && !choice.form}<Check
          bind:checked={() => choice.unwraps, (on) => (choice.unwraps = on)}
          label={t("mcp.unwrap")}
        />{/if}
      {#each candidate.questions as { id, label, description, choices, hidden, required } (id)}
        <Field label={required ? label : t("form.optional", { name: label })} hint={description}>
          {#if choices.length}
            <select bind:value={() => choice.answers[id], (answer = "") => (choice.answers[id] = answer)}>
              {#each ["", ...choices] as option, index (index)}<option>{option}</option>{/each}
            </select>
          {:else}
            <input
              type={hidden ? "password" : "text"}
              bind:value={() => choice.answers[id], (answer = "") => (choice.answers[id] = answer)}
            />
          {/if}
        </Field>
      {/each}
      {#if opening.error}<p class="small bad">{say(opening.error)}</p>{/if}
      {#if choice.form}
        {const form = $derived(choice.form)}
        <div class="stack form" {@attach (box) => box.scrollIntoView({ block: "start" })}>
          {#if candidate.questions.length}<p class="small">{t("paste.edit_hint")}</p>{/if}
          <ServerFields
            bind:form={() => form, (edited) => (choice.form = edited)}
            bind:name={() => choice.name, (name) => (choice.name = name)}
          />
        </div>
      {/if}
      <div class="line">
        {#if !choice.form}
          <label class="line grow">
            <span class="label">{t("form.name")}</span><input
              bind:value={() => choice.name, (name) => (choice.name = name)}
            />
          </label>
        {/if}
        {#if choice.clashes(layer)}
          <Segmented
            label={t("mcp.name_taken")}
            options={(["rename", "replace"] as const).map((value) => ({ value, label: t(`mcp.${value}`) }))}
            value={choice.onClash}
            onchange={(way) => (choice.onClash = way)}
          />
        {/if}
      </div>
      {#if choice.clashes(layer)}<p class="small warn">{t("mcp.name_taken")}</p>{/if}
      {#if choice.sharesName(chosen)}<p class="small warn">{t("paste.name_twice")}</p>{/if}
    {/if}
  </div>
</li>

<style>
  li,
  .details {
    gap: 6px;
  }
  .details {
    padding-left: 21px;
  }
  .form {
    gap: var(--s3);
    padding-top: var(--s2);
  }
  .label {
    flex: none;
    font-weight: 500;
  }
  .warn {
    color: var(--warn);
  }
</style>
