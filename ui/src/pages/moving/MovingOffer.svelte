<!-- Offers the setups that were found, until one is brought in or the user says no. -->
<script lang="ts">
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { reporting } from "#/lib/changes.svelte";
  import { live } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";
  import OtherTools from "./OtherTools.svelte";

  const view = live(async () => (app.frame.offers_moving ? call("other_tools", {}) : []));
  const tools = $derived(view.value?.filter((tool) => tool.is_found) ?? []);
  const decline = (): unknown => reporting(call("decline_moving", {}).then(() => app.refresh()));
</script>

{#if tools.length}
  <Section title={t("bring.offer")} hint={t("bring.offer_hint")}>
    {#snippet actions()}
      <button type="button" class="link" onclick={decline}>{t("bring.decline")}</button>
    {/snippet}
    <OtherTools {tools} />
  </Section>
{/if}
