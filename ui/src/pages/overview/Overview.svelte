<script lang="ts">
  import Page from "#/components/Page.svelte";
  import Section from "#/components/Section.svelte";
  import { app } from "#/lib/app.svelte";
  import { chooseProject } from "#/lib/changes.svelte";
  import { t } from "#/lib/words.svelte";
  import MovingOffer from "../moving/MovingOffer.svelte";
  import Capabilities from "./Capabilities.svelte";
  import Conversations from "./Conversations.svelte";
  import Needs from "./Needs.svelte";
  import ProblemsSection from "./ProblemsSection.svelte";
  import ProfileHere from "./ProfileHere.svelte";
  import UsualSetup from "./UsualSetup.svelte";
  import Verdict from "./Verdict.svelte";
  import Welcome from "./Welcome.svelte";

  const { frame } = $derived(app);
  // Warnings that come only with the login shell's answer go last, where they push nothing aside.
  const hadProblems = app.frame.problems.some(({ severity }) => severity !== "note");
  const problemsLead = $derived(hadProblems || frame.problems.some(({ severity }) => severity === "error"));
</script>

{#if frame.is_first_run}
  <Welcome />
{:else}
  <Page>
    <Verdict />
    <Needs />
    {#if problemsLead}<ProblemsSection />{/if}
    {#if frame.project}
      <UsualSetup />
      <Capabilities />
      <Conversations />
    {:else}
      <Section title={t("overview.no_project")}>
        <div class="card">
          <div class="row">
            <p class="grow muted">{t("overview.no_project_hint")}</p>
            <button type="button" class="button" onclick={chooseProject}>
              {t("overview.choose_project")}
            </button>
          </div>
        </div>
      </Section>
    {/if}
    <!-- These come after the first frame, in this order. -->
    <MovingOffer />
    <ProfileHere />
    {#if !problemsLead}<ProblemsSection />{/if}
  </Page>
{/if}
