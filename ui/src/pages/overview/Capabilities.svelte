<!-- What the project's own files make Fermi do. Grouped, so that many of one kind cannot bury the rest. -->
<script lang="ts">
  import type { Area, Capability } from "#/bindings";
  import Section from "#/components/Section.svelte";
  import { app } from "#/lib/app.svelte";
  import { t } from "#/lib/words.svelte";
  import CapabilityGroup from "./CapabilityGroup.svelte";

  const { capabilities } = $derived(app.frame);
  /** Fermi's runtime acts on these before Fermi begins, and no page of ours edits them. */
  const AT_START = ["power.preload", "power.variable"];
  const groupOf = ({ words, area }: Capability): Area | undefined =>
    AT_START.includes(words.key) ? undefined : area;
  const groups = $derived([...new Set(capabilities.map(groupOf))]);
</script>

<Section title={t("overview.powers")} hint={capabilities.length ? t("overview.powers_hint") : undefined}>
  <ul class="card">
    {#each groups as area (area ?? "start")}
      <CapabilityGroup
        {area}
        capabilities={capabilities.filter((capability) => groupOf(capability) === area)}
      />
    {:else}
      <li class="row muted">{t("overview.no_powers")}</li>
    {/each}
  </ul>
</Section>
