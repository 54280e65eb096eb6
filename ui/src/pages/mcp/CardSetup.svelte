<!-- A well-known server before it is added: only what it needs, and Test. -->
<script lang="ts">
  import type { Layer, ServerCard } from "#/bindings";
  import ExternalLink from "#/components/ExternalLink.svelte";
  import Fold from "#/components/Fold.svelte";
  import InstallerButton from "#/components/InstallerButton.svelte";
  import Note from "#/components/Note.svelte";
  import { say, t } from "#/lib/words.svelte";
  import type { Choice } from "./choices.svelte";
  import NameChoice from "./NameChoice.svelte";
  import Questions from "./Questions.svelte";
  import TestResult from "./TestResult.svelte";
  import { candidateTest } from "./tests.svelte";

  const { card, choice, layer }: { card: ServerCard; choice: Choice; layer: Layer } = $props();
  const { candidate, installer } = $derived(card);
  const { probe, test } = candidateTest(() => choice);
  const isNameTaken = $derived(candidate.clashes_in.includes(layer));

  const focusFirstQuestion = (box: HTMLElement): void =>
    box.querySelector<HTMLElement>("[data-focus], input")?.focus();
</script>

{#snippet name()}<NameChoice {choice} {layer} warning={t("gallery.name_taken")} />{/snippet}

<div class="card cell stack loose" data-name={candidate.name}>
  <div class="line">
    <div class="grow">
      <div class="line">
        <h3>{say(card.title)}</h3>
        {#if candidate.already_in.includes(layer)}<span class="tag good">{t("gallery.added")}</span>{/if}
      </div>
      <p>{say(card.summary)}</p>
      <p class="small">
        {#if card.advice}{say(card.advice)}{/if}
        <ExternalLink url={card.website} label={t("gallery.by", { name: card.maker })} />
      </p>
    </div>
    <button type="button" class="button" onclick={test}>{t("mcp.test")}</button>
  </div>
  <section class="stack loose" {@attach focusFirstQuestion}>
    {#each candidate.notes as note, index (index)}
      <Note tone="warn">
        <div class="line">
          <span class="grow">{say(note)}</span>
          {#if note.key === "problem.command_needs" && installer?.kind === "install"}
            <InstallerButton name={installer.name} url={installer.url} />
          {/if}
        </div>
      </Note>
    {/each}
    <TestResult job={probe} said={candidate.notes} />
    <Questions {choice} />
    {#if isNameTaken}<div class="stack">{@render name()}</div>{/if}
    <Fold label={t(isNameTaken ? "form.command" : "gallery.name_and_command")}>
      {#if !isNameTaken}{@render name()}{/if}
      <code class="muted">{choice.target}</code>
    </Fold>
  </section>
</div>

<style>
  .cell {
    padding-block: var(--s4);
  }
  section {
    padding-top: var(--s4);
  }
  section :global(.note .button) {
    color: var(--text);
  }
  h3 {
    font-size: 14px;
    font-weight: 600;
  }
</style>
