<script lang="ts">
  import AreaProblems from "#/components/AreaProblems.svelte";
  import Empty from "#/components/Empty.svelte";
  import Page from "#/components/Page.svelte";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { live } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";
  import SettingRow from "../general/SettingRow.svelte";
  import ModelControl from "./ModelControl.svelte";
  import StartModel from "./StartModel.svelte";
  import TestModel from "./TestModel.svelte";
  import TodaysModels from "./TodaysModels.svelte";

  const view = live(() => call("models", { layer: app.layer }));
</script>

<Page {view}>
  {#if view.value?.usable.length}
    {const models = $derived(view.value)}
    <AreaProblems
      area="models"
      subjects={[
        "default_model",
        "thinking_level",
        ...[...models.tiers, ...models.pins].map(({ key }) => key),
      ]}
    />
    <Section title={t("models.main")}><div class="card"><StartModel {models} /></div></Section>
    {#each [["model_tiers", models.tiers], ["agent_models", models.pins]] as const as [setting, assignments] (setting)}
      <Section title={t(`setting.${setting}`)} hint={t(`setting.${setting}.help`)}>
        <div class="card" data-setting={setting}>
          {#each assignments as { key, label, help, placement } (key)}
            <SettingRow {key} label={say(label)} help={say(help)} {placement} area="models">
              <ModelControl {key} label={say(label)} layer={app.layer} {models} />
            </SettingRow>
          {/each}
        </div>
      </Section>
    {/each}
    {#if models.lists.length}<TodaysModels lists={models.lists} />{/if}
    <TestModel {models} />
  {:else}
    <AreaProblems area="models" />
    <Empty title={t("models.empty")} hint={t("models.empty_hint")}>
      <button type="button" class="button primary" onclick={() => app.go("providers")}>
        {t("models.connect")}
      </button>
    </Empty>
  {/if}
</Page>
