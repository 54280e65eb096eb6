<!-- The values that only the user can give a server. -->
<script lang="ts">
  import ExternalLink from "#/components/ExternalLink.svelte";
  import Field from "#/components/Field.svelte";
  import { call } from "#/lib/api";
  import { short, t } from "#/lib/words.svelte";
  import type { Choice } from "./choices.svelte";

  const { choice }: { choice: Choice } = $props();

  async function chooseFolder(id: string): Promise<void> {
    const picked = await call("pick", { what: "folder" });
    if (picked) choice.answers[id] = picked.path;
  }
</script>

{#each choice.candidate.questions as question (question.id)}
  {const { id, choices, made_at } = $derived(question)}
  {const label = $derived(question.required ? question.label : t("form.optional", { name: question.label }))}
  <Field {label} hint={question.description} group={question.is_folder || made_at !== null}>
    {#if question.is_folder}
      <div class="line">
        <button type="button" class="button" data-focus onclick={() => chooseFolder(id)}>
          {t("word.choose_folder")}
        </button>
        <span class={["clip", { muted: !choice.answers[id] }]} title={choice.answers[id]}>
          {short(choice.answers[id] ?? "") || t("gallery.no_folder")}
        </span>
      </div>
    {:else if choices.length}
      <select bind:value={() => choice.answers[id], (answer = "") => (choice.answers[id] = answer)}>
        {#each ["", ...choices] as option, index (index)}<option>{option}</option>{/each}
      </select>
    {:else}
      <div class="line">
        <input
          class="grow"
          type={question.hidden ? "password" : "text"}
          aria-label={label}
          bind:value={() => choice.answers[id], (answer = "") => (choice.answers[id] = answer)}
        />
        {#if made_at}<ExternalLink url={made_at} label={t("gallery.get_token")} />{/if}
      </div>
    {/if}
  </Field>
{/each}
