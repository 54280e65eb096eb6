<script lang="ts">
  import type { PromptView } from "#/bindings";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { reporting, save } from "#/lib/changes.svelte";
  import { say, t } from "#/lib/words.svelte";

  const { prompts }: { prompts: PromptView[] } = $props();

  /** A new override starts from the built-in text. */
  async function edit({ file, overridden, bundled }: PromptView): Promise<void> {
    const template =
      !overridden && bundled
        ? (await call("document", { id: bundled.id, follow_link: false })).text
        : undefined;
    app.overlay = { kind: "document", file, template };
  }
</script>

<Section title={t("agents.prompts")} hint={t("agents.prompts_hint")}>
  <ul class="card">
    {#each prompts as prompt (prompt.name)}
      <li class="row" data-name={prompt.name}>
        <div class="grow">
          <strong>{say(prompt.label)}</strong>
          <span class={["tag", { accent: prompt.overridden }]}>
            {t(prompt.overridden ? "agents.your_own" : "layer.bundled")}
          </span>
        </div>
        {#if prompt.overridden}
          <button
            type="button"
            class="link"
            onclick={() => save({ of: "document", do: "delete", id: prompt.file.id })}
          >
            {t("general.reset")}
          </button>
        {/if}
        <button type="button" class="button" onclick={() => reporting(edit(prompt))}>{t("word.edit")}</button>
      </li>
    {/each}
  </ul>
</Section>
