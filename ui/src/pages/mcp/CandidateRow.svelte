<!-- One converted server: the converter's report, its questions, and Test. -->
<script lang="ts">
  import type { Layer, ServerForm } from "#/bindings";
  import Check from "#/components/Check.svelte";
  import { call } from "#/lib/api";
  import { job } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";
  import type { Choice } from "./choices.svelte";
  import NameChoice from "./NameChoice.svelte";
  import Questions from "./Questions.svelte";
  import ServerFields from "./ServerFields.svelte";
  import TestResult from "./TestResult.svelte";
  import { candidateTest } from "./tests.svelte";

  const { choice, chosen, layer }: { choice: Choice; chosen: Choice[]; layer: Layer } = $props();
  const { candidate } = $derived(choice);
  const TONES = { as_is: "good", changed: "accent", needs_input: "warn", impossible: "bad" };
  const isAlreadyIn = $derived(candidate.already_in.includes(layer));
  const { probe, test } = candidateTest(() => choice);
  const opening = job<ServerForm>();

  async function edit(): Promise<void> {
    choice.form = await opening.run(() =>
      call("candidate_form", { id: candidate.id, unwrap: choice.pick.unwrap }),
    );
  }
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
    {#if candidate.target && !choice.form}<code class="muted">
        {choice.target}
      </code>{/if}
    {#if candidate.notes.length}
      <ul class="small bullets">
        {#each candidate.notes as note, index (index)}<li>{say(note)}</li>{/each}
      </ul>
    {/if}
    {#if choice.isChosen}
      <!-- Near its button: under the questions and the form it would be out of sight. -->
      <TestResult job={probe} said={candidate.notes} />
      {#if candidate.can_unwrap && !choice.form}<Check
          bind:checked={() => choice.unwraps, (on) => (choice.unwraps = on)}
          label={t("mcp.unwrap")}
        />{/if}
      <Questions {choice} />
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
      <NameChoice {choice} {layer} warning={t("mcp.name_taken")} />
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
</style>
