<script lang="ts">
  import Page from "#/components/Page.svelte";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { live } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";
  import ExportDialog from "./ExportDialog.svelte";
  import OtherTools from "./OtherTools.svelte";
  import { openSetup, pickSetup } from "./saved-setup";

  const view = live(() => call("other_tools", {}));
  let isExporting = $state(false);

  app.takeDrops(openSetup);
</script>

<Page {view}>
  <Section title={t("bring.from_tool")} hint={t("bring.from_tool_hint")}>
    <OtherTools tools={view.value ?? []} />
  </Section>
  <Section title={t("bring.other_computer")}>
    <div class="card">
      <div class="row">
        <div class="grow">
          <strong>{t("bring.save")}</strong>
          <p class="small">{t("bring.save_hint")}</p>
        </div>
        <button type="button" class="button" onclick={() => (isExporting = true)}>{t("bring.export")}</button>
      </div>
      <div class="row">
        <div class="grow">
          <strong>{t("bring.open")}</strong>
          <p class="small">{t("bring.open_hint")}</p>
        </div>
        <button type="button" class="button" onclick={pickSetup}>{t("word.choose_file")}</button>
      </div>
    </div>
  </Section>
</Page>

{#if isExporting}<ExportDialog onclose={() => (isExporting = false)} />{/if}
