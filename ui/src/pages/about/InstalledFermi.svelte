<script lang="ts">
  import type { FermiCommand, Ran } from "#/bindings";
  import ExternalLink from "#/components/ExternalLink.svelte";
  import JobStatus from "#/components/JobStatus.svelte";
  import Note from "#/components/Note.svelte";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { derivedJob, lastingJob } from "#/lib/loading.svelte";
  import { short, t, wording } from "#/lib/words.svelte";
  import Conversations from "./Conversations.svelte";

  const COMMANDS: FermiCommand[] = ["check_for_update", "update", "fix"];
  const installation = derivedJob((control) => call("installation", {}, control));
  const ran = lastingJob<Ran>("run_fermi");
</script>

<Section title="Fermi">
  <div class="card">
    {#if installation.value}
      {const { path, version, is_newer } = $derived(installation.value)}
      <div class="cell stack">
        <div class="line wrap">
          <div class="grow name">
            <strong>Fermi {version ?? t("about.unknown_version")}</strong>
            <p class="small">{short(path)}</p>
          </div>
          {#each COMMANDS as command (command)}
            <button
              type="button"
              class="button"
              title={t(`about.${command}.hint`)}
              disabled={ran.running}
              onclick={() => ran.run((control) => call("run_fermi", { command }, control))}
            >
              {t(`about.${command}`)}
            </button>
          {/each}
        </div>
        {#if is_newer}<Note tone="warn">
            {t("about.newer", { modelled: wording().modelled_version })}
          </Note>{/if}
        <JobStatus job={ran} doing={t("word.running")} />
        {#if ran.value}<Note tone={ran.value.succeeded ? "plain" : "bad"}>
            <pre>{ran.value.output || t("about.no_output")}</pre>
          </Note>{/if}
      </div>
    {:else}
      <div class="row">
        <span class="grow muted">
          {t(installation.value === null ? "about.not_installed" : "word.looking")}
        </span>
        {#if installation.value === null}<ExternalLink
            url="https://github.com/FelixRuiGao/Fermi#install"
            label={t("about.install")}
          />{/if}
      </div>
    {/if}
  </div>
</Section>
{#if installation.value && app.frame.project}<Conversations />{/if}

<style>
  .name {
    min-width: 160px;
  }
</style>
