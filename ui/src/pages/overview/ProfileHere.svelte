<!-- Which profile this project matches, for someone who has profiles. -->
<script lang="ts">
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { live } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";
  import MatchTags from "../profiles/MatchTags.svelte";

  // Nothing is asked until the window has started, and it comes near the end of the page so that nothing moves then.
  const matches = live(async () => (app.revision ? call("profiles_here", {}) : null));
</script>

{#if matches.value}
  <Section title={t("profiles.here")}>
    {#snippet actions()}
      <button type="button" class="link" onclick={() => app.go("profiles")}>{t("page.profiles")} ›</button>
    {/snippet}
    <div class="card" data-profile-here>
      <div class="row">
        <span class="grow clip">{app.frame.project?.name ?? t("layer.global")}</span>
        <MatchTags matches={matches.value} />
      </div>
    </div>
  </Section>
{/if}
