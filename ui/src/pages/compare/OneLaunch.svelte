<!-- Flags for one launch, shown as a top layer and never saved. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import type { Comparison, FileRef } from "#/bindings";
  import CopyLine from "#/components/CopyLine.svelte";
  import Field from "#/components/Field.svelte";
  import Fold from "#/components/Fold.svelte";
  import Note from "#/components/Note.svelte";
  import { call } from "#/lib/api";
  import { say, short, t } from "#/lib/words.svelte";
  import { openFermi } from "../about/opening";

  interface Props {
    launch: { budget: number | null; templates: FileRef | null };
    comparison: Comparison;
    onclose: () => void;
  }

  let { launch = $bindable(), comparison, onclose }: Props = $props();

  async function chooseFolder(): Promise<void> {
    launch.templates = (await call("pick", { what: "folder" })) ?? launch.templates;
  }

  function setBudget(input: HTMLInputElement): void {
    launch.budget = input.value ? Math.min(100, Math.max(1, Math.round(input.valueAsNumber))) : null;
  }
</script>

<section class="card" aria-label={t("compare.try_launch")}>
  <div class="cell stack">
    <div class="line">
      <p class="grow">
        <strong>{t("compare.try_launch")}</strong> <span class="small">{t("compare.launch_hint")}</span>
      </p>
      <button type="button" class="quiet" aria-label={t("word.close")} onclick={onclose}>
        <X size={14} />
      </button>
    </div>
    <div class="columns">
      <Field label="{t('setting.context_budget_percent')} (%)">
        <input type="number" min="1" max="100" oninput={(event) => setBudget(event.currentTarget)} />
      </Field>
      <Field label={t("compare.templates_folder")} group>
        <div class="line">
          <button type="button" class="button" onclick={chooseFolder}>
            {t("word.choose_folder")}
          </button>
          <span class="small clip">{short(launch.templates?.path ?? "")}</span>
        </div>
      </Field>
    </div>
    {#if comparison.launch_obstacle}
      <Note tone="bad">{say(comparison.launch_obstacle)}</Note>
    {:else if launch.templates}
      <Note>
        {t("compare.launch_agents", { names: comparison.launch_agents.join(", ") || t("word.none") })}
      </Note>
    {/if}
    <div class="line foot">
      <div class="grow">
        <Fold label={t("compare.launch_command")}><CopyLine text={comparison.command} /></Fold>
      </div>
      <button
        type="button"
        class="button"
        onclick={() =>
          openFermi({ what: "trial", budget: launch.budget, templates: launch.templates?.id ?? null })}
      >
        {t("open.trial")}
      </button>
    </div>
  </div>
</section>

<style>
  .foot {
    align-items: baseline;
  }
</style>
