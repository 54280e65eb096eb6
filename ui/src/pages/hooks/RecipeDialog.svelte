<script lang="ts">
  import { untrack } from "svelte";
  import type { Found, HookView, RecipeForm } from "#/bindings";
  import Dialog from "#/components/Dialog.svelte";
  import Field from "#/components/Field.svelte";
  import Note from "#/components/Note.svelte";
  import SavesTo from "#/components/SavesTo.svelte";
  import { app } from "#/lib/app.svelte";
  import { submit } from "#/lib/changes.svelte";
  import { shown } from "#/lib/fields";
  import { Form } from "#/lib/forms.svelte";
  import { short, showsDetails, t } from "#/lib/words.svelte";
  import TryHook from "./TryHook.svelte";

  const props: { recipe: RecipeForm; item?: Found<HookView>; onclose: () => void } = $props();
  const { recipe, item, onclose } = untrack(() => ({ ...props }));
  const { kind } = recipe;
  const form = new Form(recipe);
  let tries = $state(false);

  /** A secret in the text is kept for as long as the text is as it was. */
  const setText = (typed: string): void =>
    void (form.now.text = typed === shown(recipe.text) ? recipe.text : typed);

  const onsubmit = (): Promise<boolean> =>
    submit(
      item
        ? { of: "hook", do: "save_recipe", id: item.file.id, was: form.was, now: form.now }
        : { of: "hook", do: "create_recipe", layer: app.layer, now: form.now },
    );
</script>

<Dialog
  title={t(`recipe.${kind}`)}
  subtitle={item && showsDetails() ? short(item.file.path) : undefined}
  changed={form.changed}
  {onclose}
  {onsubmit}
>
  <Field
    label={t(`recipe.${kind}.field`)}
    hint={kind === "protect_files" ? t("recipe.protect_files.hint") : undefined}
  >
    {#if kind === "notify"}
      <input bind:value={() => shown(form.now.text), setText} />
    {:else}
      <textarea
        class={{ mono: kind !== "remind" }}
        rows="4"
        placeholder={t(`recipe.${kind}.example`)}
        bind:value={() => shown(form.now.text), setText}></textarea>
    {/if}
  </Field>
  <Note>{t(`recipe.${kind}.limit`)}</Note>
  <Field label={t("form.name")}><input bind:value={form.now.name} /></Field>
  {#snippet tools()}
    {#if !item}
      <SavesTo />
    {:else if !form.changed}
      <button type="button" class="button" onclick={() => (tries = true)}>{t("hooks.try")}</button>
    {/if}
  {/snippet}
</Dialog>
{#if tries && item}
  <TryHook
    id={item.file.id}
    hook={item.details.form}
    does={item.details.summary}
    onclose={() => (tries = false)}
  />
{/if}
