<script lang="ts">
  import { untrack } from "svelte";
  import type { PromptView } from "#/bindings";
  import Fold from "#/components/Fold.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { reporting, save } from "#/lib/changes.svelte";
  import { say, t } from "#/lib/words.svelte";

  const { prompts }: { prompts: PromptView[] } = $props();
  /** Asked once, so that a reset does not fold the list away. */
  const wasChanged = untrack(() => prompts.some(({ overridden }) => overridden));

  /** A new override starts from the built-in text. */
  async function edit({ file, overridden, bundled }: PromptView): Promise<void> {
    const template =
      !overridden && bundled
        ? (await call("document", { id: bundled.id, follow_link: false })).text
        : undefined;
    app.overlay = { kind: "document", file, template };
  }
</script>

<Fold label={t("agents.prompts")} open={wasChanged}>
  <div class="stack">
    <p class="small">{t("agents.prompts_hint")}</p>
    <ul class="card">
      {#each prompts as prompt (prompt.name)}
        <li class="row" data-name={prompt.name}>
          <div class="grow">
            <strong>{say(prompt.label)}</strong>
            {#if prompt.overridden}<span class="tag accent">{t("agents.your_own")}</span>{/if}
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
          <button type="button" class="button" onclick={() => reporting(edit(prompt))}>
            {t("word.edit")}
          </button>
        </li>
      {/each}
    </ul>
  </div>
</Fold>
