<!-- Overview's few lines on how the project differs, with what runs or allows more first. -->
<script lang="ts">
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import Section from "#/components/Section.svelte";
  import { boot, call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { live } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";
  import { compare } from "../compare/view.svelte";

  const MOST = 4;
  // The first come with the page, so that nothing moves after the first paint.
  const atStart = $derived(app.frame === boot.frame ? boot.differences : undefined);
  const view = live(async () => atStart ?? call("differences", { pair: null }));
  const rows = $derived((view.value ?? atStart)?.rows ?? []);
  const first = $derived(
    [...rows.filter((row) => row.alert), ...rows.filter((row) => !row.alert)].slice(0, MOST),
  );

  function open(): void {
    compare.view = "differences";
    app.go("compare");
  }
</script>

{#if view.value ?? atStart}
  <Section title={t("overview.differs")}>
    {#snippet actions()}
      <button type="button" class="link" onclick={open}>{t("page.compare")} ›</button>
    {/snippet}
    <ul class="card">
      {#each first as { difference, sides, alert } (`${difference.kind}/${difference.name}`)}
        <li class="line">
          <span class="name clip">{say(difference.label)}</span>
          <span class="grow clip muted">
            {#if difference.kind === "setting"}
              {say(sides[0].words)} → {say(sides[1].words)}
            {:else}
              {t(`history.kind.${difference.kind}`)} ·
              {difference.change === "changed" && sides[1].words.key !== "word.verbatim"
                ? say(sides[1].words)
                : t(`compare.fate.${difference.change}`)}
            {/if}
          </span>
          {#if alert}<span class="tag warn"><TriangleAlert size={11} />{say(alert)}</span>{/if}
        </li>
      {:else}
        <li class="row muted">{t("overview.same")}</li>
      {/each}
      {#if rows.length > MOST}<li class="small">{t("word.and_more", { count: rows.length - MOST })}</li>{/if}
    </ul>
  </Section>
{/if}

<style>
  li {
    padding: var(--s2) var(--s4);
  }
  .name {
    flex: 0 0 32%;
    font-weight: 500;
  }
</style>
