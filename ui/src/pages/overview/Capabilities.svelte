<!-- What the project's own files make Fermi do. Grouped, so that many of one kind cannot bury the rest. -->
<script lang="ts">
  import Section from "#/components/Section.svelte";
  import { app } from "#/lib/app.svelte";
  import { t } from "#/lib/words.svelte";
  import CapabilityGroup from "./CapabilityGroup.svelte";

  const { capabilities } = $derived(app.frame);
</script>

<Section title={t("overview.powers")} hint={capabilities.length ? t("overview.powers_hint") : undefined}>
  <ul class="card">
    {#each capabilities as group (group.area ?? "start")}
      <CapabilityGroup {group} />
    {:else}
      <li class="row muted">{t("overview.no_powers")}</li>
    {/each}
  </ul>
</Section>
