<!-- What the project's own files make Fermi do. Grouped, so that many of one kind cannot bury the rest. -->
<script lang="ts">
  import Section from "#/components/Section.svelte";
  import { app } from "#/lib/app.svelte";
  import { t } from "#/lib/words.svelte";
  import CapabilityGroup from "./CapabilityGroup.svelte";

  const { capabilities } = $derived(app.frame);
</script>

{#if capabilities.length}
  <Section title={t("overview.powers")} hint={t("overview.powers_hint")}>
    <ul class="card">
      {#each capabilities as group (group.area ?? "start")}<CapabilityGroup {group} />{/each}
    </ul>
  </Section>
{/if}
