<!-- What the project's own files make Fermi do. Grouped, so that many of one kind cannot bury the rest. -->
<script lang="ts">
  import type { Area, Power } from "#/bindings";
  import Section from "#/components/Section.svelte";
  import { app } from "#/lib/app.svelte";
  import { t } from "#/lib/words.svelte";
  import PowerGroup from "./PowerGroup.svelte";

  const { powers } = $derived(app.frame);
  /** Fermi's runtime acts on these before Fermi begins, and no page of ours edits them. */
  const AT_START = ["power.preload", "power.variable"];
  const groupOf = ({ words, area }: Power): Area | undefined =>
    AT_START.includes(words.key) ? undefined : area;
  const groups = $derived([...new Set(powers.map(groupOf))]);
</script>

<Section title={t("overview.powers")} hint={powers.length ? t("overview.powers_hint") : undefined}>
  <ul class="card">
    {#each groups as area (area ?? "start")}
      <PowerGroup {area} powers={powers.filter((power) => groupOf(power) === area)} />
    {:else}
      <li class="row muted">{t("overview.no_powers")}</li>
    {/each}
  </ul>
</Section>
