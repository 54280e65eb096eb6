<script lang="ts">
  import Page from "#/components/Page.svelte";
  import Section from "#/components/Section.svelte";
  import { app } from "#/lib/app.svelte";
  import { t } from "#/lib/words.svelte";
  import MovingOffer from "../moving/MovingOffer.svelte";
  import Capabilities from "./Capabilities.svelte";
  import Needs from "./Needs.svelte";
  import ProblemsSection from "./ProblemsSection.svelte";
  import UsualSetup from "./UsualSetup.svelte";
  import Verdict from "./Verdict.svelte";
  import Welcome from "./Welcome.svelte";

  const AREAS = ["providers", "mcp", "skills", "hooks", "agents", "permissions"] as const;
  const { frame } = $derived(app);
</script>

{#if frame.is_first_run}
  <Welcome />
{:else}
  <Page>
    <Verdict />
    {#key app.projectId}<Needs />{/key}
    <ProblemsSection />
    {#if frame.project}{#key app.projectId}<Capabilities /><UsualSetup />{/key}{/if}
    <Section title={t("overview.loaded")}>
      <div class="tiles">
        {#each AREAS as area (area)}
          <button type="button" class="tile" onclick={() => app.go(area)}>
            <span class="count">{frame.counts[area]}</span>
            <span class="muted">{t(`overview.count.${area}`, { count: frame.counts[area] })}</span>
          </button>
        {/each}
      </div>
    </Section>
    <MovingOffer />
  </Page>
{/if}

<style>
  .tiles {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: var(--s2);
  }
  .tile {
    display: flex;
    gap: var(--s2);
    align-items: baseline;
    padding: 10px var(--s4);
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--surface);
  }
  .tile:hover {
    border-color: var(--track);
  }
  .count {
    flex: none;
    font-size: 16px;
    font-weight: 600;
  }
</style>
