<script lang="ts">
  import More from "#/components/More.svelte";
  import Page from "#/components/Page.svelte";
  import Section from "#/components/Section.svelte";
  import { app } from "#/lib/app.svelte";
  import { say, t } from "#/lib/words.svelte";
  import ProblemsSection from "./ProblemsSection.svelte";
  import Verdict from "./Verdict.svelte";
  import Welcome from "./Welcome.svelte";

  const AREAS = ["providers", "mcp", "skills", "hooks", "agents", "permissions"] as const;
  const { frame } = $derived(app);
  let powersShown = $state(6);
</script>

{#if frame.is_first_run}
  <Welcome />
{:else}
  <Page>
    <Verdict />
    <ProblemsSection />
    {#if frame.project}
      <Section
        title={t("overview.powers")}
        hint={frame.powers.length ? t("overview.powers_hint") : undefined}
      >
        <ul class="card">
          {#each frame.powers.slice(0, powersShown) as power, index (index)}
            <li class="row">
              <span class="grow">{say(power.words)}</span>
              <button
                type="button"
                class="link"
                onclick={() => app.go(power.words.args.mode ? "general" : power.area)}
              >
                {t("overview.review")}
              </button>
            </li>
          {:else}
            <li class="row muted">{t("overview.no_powers")}</li>
          {/each}
        </ul>
        <More bind:shown={powersShown} total={frame.powers.length} eager={false} />
      </Section>
    {/if}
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
