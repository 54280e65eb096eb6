<script lang="ts">
  import { untrack } from "svelte";
  import type { Found, Skill, SkillForm } from "#/bindings";
  import Check from "#/components/Check.svelte";
  import Dialog from "#/components/Dialog.svelte";
  import Field from "#/components/Field.svelte";
  import SavesTo from "#/components/SavesTo.svelte";
  import Note from "#/components/Note.svelte";
  import Markdown from "#/editor/Markdown.svelte";
  import MarkdownEditor from "#/editor/MarkdownEditor.svelte";
  import { app } from "#/lib/app.svelte";
  import { submit } from "#/lib/changes.svelte";
  import { type Place, placeOf } from "#/lib/drafts.svelte";
  import { Form } from "#/lib/forms.svelte";
  import { say, short, showsDetails, t } from "#/lib/words.svelte";

  const props: { stored: SkillForm; item?: Found<Skill>; place?: Place; onclose: () => void } = $props();
  const { stored, item, place, onclose } = untrack(() => ({ ...props }));
  const form = new Form({ fields: stored }, place ?? placeOf("skill", item?.file.path));
  const was = form.was.fields;
  const now = $derived(form.now.fields);

  const onsubmit = (): Promise<boolean> =>
    submit(
      item
        ? { of: "skill", do: "save", id: item.file.id, was, now }
        : { of: "skill", do: "create", layer: app.layer, now },
    );
</script>

{#if item?.layer === "bundled"}
  <Dialog title={item.name} subtitle={t("found.read_only")} size={stored.body ? "wide" : "narrow"} {onclose}>
    <p>{item.details.purpose ? say(item.details.purpose) : stored.description}</p>
    {#if stored.body}<Markdown text={stored.body} label={t("skills.body")} height="50vh" />{/if}
  </Dialog>
{:else}
  <Dialog
    title={item ? t("word.edit_named", { name: item.name }) : t("skills.new")}
    subtitle={item && showsDetails() ? short(item.file.path) : undefined}
    size="wide"
    {onclose}
    {onsubmit}
    changed={form.changed}
    keepsDraft
    ondiscard={() => form.discard()}
  >
    <div class="fields">
      <Field label={t("form.name")} hint={t("form.name_hint")}>
        <input class="mono" placeholder="release-notes" bind:value={now.name} />
      </Field>
      <Field label={t("skills.description")} hint={t("skills.description_hint")}>
        <textarea rows="2" bind:value={now.description}></textarea>
      </Field>
    </div>
    <MarkdownEditor
      bind:text={now.body}
      label={t("skills.body")}
      hint={t("skills.body_hint")}
      height="max(140px, 100vh - 480px)"
    />
    <div class="line wrap options">
      <Check bind:checked={now.by_model} label={t("skills.by_model")} />
      <Check bind:checked={now.by_user} label={t("skills.by_user")} />
    </div>
    {#if item?.details.departures.length}<Note>
        {t("skills.departs_hint")}
        {item.details.departures.map(say).join(" ")}
      </Note>{/if}
    {#snippet tools()}
      {#if !item}<SavesTo />{/if}
    {/snippet}
  </Dialog>
{/if}

<style>
  .fields {
    display: grid;
    grid-template-columns: 1fr 2fr;
    gap: var(--s3);
  }
  .options {
    column-gap: var(--s6);
  }
</style>
