<!-- One item: what will become of it, what it asks, and its text beside that of its namesake. -->
<script lang="ts">
  import type { AlignedLine, Prospect, Text } from "#/bindings";
  import Field from "#/components/Field.svelte";
  import Note from "#/components/Note.svelte";
  import { call } from "#/lib/api";
  import { derivedJob } from "#/lib/loading.svelte";
  import { layerName, say, short, t } from "#/lib/words.svelte";
  import AlignedText from "../compare/AlignedText.svelte";
  import { type Tick, without } from "./ticks.svelte";

  const { id, tick, said }: { id: string; tick: Tick; said: Text[] } = $props();
  const TONES: Record<Prospect, string> = {
    as_is: "",
    changed: "accent",
    needs_answer: "warn",
    clashes: "warn",
    already_there: "",
    impossible: "bad",
  };
  const { line } = $derived(tick);
  const name = $derived(line.sort === "project" ? t("bring.add_to_list") : say(line.name));
  const clashes = $derived(line.prospect === "clashes");
  const warnings = $derived(without(line.warnings, said));
  const changes = $derived(without(line.changes, said));
  const answered = (): boolean => (tick.isOn ||= !clashes && !line.warnings.length);
  let isOpened = $state<boolean>();
  const isOpen = $derived(isOpened ?? clashes);
  const hasText = $derived(tick.isPossible && line.sort !== "project" && line.sort !== "rule");
  const text = derivedJob<AlignedLine[]>(async () =>
    isOpen && hasText ? call("checklist_text", { id, line: line.number }) : [],
  );
</script>

<li class="stack" data-name={say(line.name)}>
  <div class="line">
    <label class="check grow">
      <input
        type="checkbox"
        disabled={!tick.isPossible}
        bind:checked={() => tick.isOn, (on) => (tick.isOn = on)}
      />
      <span class={["clip", { muted: !tick.isPossible }]} title={name}>{name}</span>
    </label>
    <span class="tag {TONES[line.prospect]}">{t(`bring.prospect.${line.prospect}`)}</span>
    <button type="button" class="link" aria-expanded={isOpen} onclick={() => (isOpened = !isOpen)}>
      {t("bring.details")}<span class="for-readers">: {name}</span>
    </button>
  </div>
  <div class="stack details">
    {#each warnings as warning, index (index)}<p class="small">{say(warning)}</p>{/each}
    {#if changes.length}
      <ul class={["small", { bullets: changes.length > 1 }]}>
        {#each changes as change, index (index)}<li>{say(change)}</li>{/each}
      </ul>
    {/if}
    {#if line.choice}
      {const [question, options] = $derived(line.choice)}
      <Field label={say(question)}>
        <select bind:value={() => tick.option, (option) => (tick.option = option)} onchange={answered}>
          <option value={undefined} disabled>{t("bring.choose")}</option>
          {#each options as option, index (index)}<option value={index}>{say(option)}</option>{/each}
        </select>
      </Field>
    {/if}
    {#each line.asks as { id, label, hidden, required } (id)}
      <Field label={required ? say(label) : t("form.optional", { name: label })}>
        <input
          type={hidden ? "password" : "text"}
          bind:value={() => tick.answers[id], (answer = "") => (tick.answers[id] = answer)}
          oninput={answered}
        />
      </Field>
    {/each}
    {#if clashes}<p class="small">{t(tick.isOn ? "bring.replaces" : "bring.keeps")}</p>{/if}
    {#if isOpen}
      {#if text.error}<Note tone="bad">{say(text.error)}</Note>{/if}
      {#if text.value?.length}
        {const names = $derived([t("bring.yours"), t("bring.theirs")])}
        <div class="text">
          {#if clashes}<div class="columns small" aria-hidden="true">
              {#each names as side (side)}<span>{side}</span>{/each}
            </div>{/if}
          <AlignedText lines={text.value} {names} label={name} />
        </div>
      {/if}
      <p class="small">{t("bring.from_to", { file: short(line.origin), layer: layerName(line.layer) })}</p>
    {/if}
  </div>
</li>

<style>
  li,
  .details {
    gap: 6px;
  }
  li[data-name] {
    /* Or its words for screen readers lie outside the scrolling list, and the whole dialog scrolls. */
    position: relative;
    padding: 6px var(--s4) 6px 40px;
  }
  .details {
    padding-left: var(--s6);
  }
  .details:not(:has(*)) {
    display: none;
  }
  .link {
    font-size: var(--small);
  }
  .text {
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  .columns {
    gap: 0;
    border-bottom: 1px solid var(--line);
  }
  .columns span {
    padding: 2px var(--s2);
  }
</style>
