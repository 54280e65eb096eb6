<!-- A command typed whole, and shown as the separate words that the program will get. -->
<script lang="ts">
  import { onMount, untrack } from "svelte";
  import type { Field as Word } from "#/bindings";
  import { call } from "#/lib/api";
  import { shown } from "#/lib/fields";
  import { holdSubmit } from "#/lib/forms.svelte";
  import { job } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";
  import Field from "./Field.svelte";

  let {
    command = $bindable(),
    args = $bindable(),
    placeholder,
  }: { command: Word; args: Word[]; placeholder: string } = $props();
  const words = job<Word[]>();
  /** A word with a secret stays kept wherever it is moved, and even if it is cut and pasted back. */
  const was = untrack(() => [command, ...args]);
  let line = $state("");

  onMount(async () => {
    if (command) line = await call("join_command", { command, args });
  });

  async function split(): Promise<void> {
    const found = await words.run(() => call("split_command", { line, was }), true);
    // A line that cannot be split must not leave the last good one to be saved.
    if (found || words.error) [command = "", ...args] = found ?? [];
  }
</script>

<div class="stack">
  <Field label={t("form.command")}>
    <input class="mono" {placeholder} bind:value={line} oninput={() => holdSubmit(split())} />
  </Field>
  {#if words.error}
    <p class="bad">{say(words.error)}</p>
  {:else if command}
    <ol class="line wrap" aria-label={t("form.words")}>
      {#each [command, ...args] as word, index (index)}<li class={["mono", { program: index === 0 }]}>
          {shown(word) || '""'}
        </li>{/each}
    </ol>
  {:else}
    <p class="small">{t("form.command_hint")}</p>
  {/if}
</div>

<style>
  .stack,
  ol {
    gap: var(--s1);
  }
  li {
    padding: 0 6px;
    border-radius: var(--s1);
    background: var(--hover);
  }
  .program {
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>
