<!-- The command of an imported hook, which is the last of the arguments of the script that runs it. -->
<script lang="ts">
  import type { Field as Word, Original } from "#/bindings";
  import CommandField from "#/components/CommandField.svelte";
  import Field from "#/components/Field.svelte";
  import FieldInput from "#/components/FieldInput.svelte";
  import { t } from "#/lib/words.svelte";

  let { args = $bindable(), original }: { args: Word[]; original: Original } = $props();
  const { at, is_line } = $derived(original);
  const program = (): Word => args[at] ?? "";
  const setProgram = (word: Word): void => void (args[at] = word);
</script>

<div class="stack">
  {#if is_line}
    <Field label={t("form.command")}><FieldInput bind:field={program, setProgram} placeholder="" /></Field>
  {:else}
    <CommandField
      bind:command={program, setProgram}
      bind:args={() => args.slice(at + 1), (rest) => (args = [...args.slice(0, at + 1), ...rest])}
      placeholder=""
    />
  {/if}
  <p class="small">{t("hooks.imported_command")}</p>
</div>
