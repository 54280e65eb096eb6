<script lang="ts">
  import type { Ran, UpdateCheck } from "#/bindings";
  import JobStatus from "#/components/JobStatus.svelte";
  import Menu from "#/components/Menu.svelte";
  import Note from "#/components/Note.svelte";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { job, lastingJob, live } from "#/lib/loading.svelte";
  import { say, short, showsDetails, t, wording } from "#/lib/words.svelte";
  import { installFermi, installing } from "./installing.svelte";
  import InstallStatus from "./InstallStatus.svelte";
  import OpenFermi from "./OpenFermi.svelte";
  import { openFermi } from "./opening";

  const hasVsCode = live((control) => call("has_vs_code", {}, control));
  const installation = live((control) => call("installation", {}, control));
  const check = job<UpdateCheck>();
  const repair = lastingJob<Ran>("repair_records");
  const own = $derived(installation.value);

  function install(fromFile = false): void {
    check.clear();
    void installFermi(fromFile);
  }

  function checkForUpdate(): void {
    installing.clear();
    void check.run((control) => call("check_for_update", {}, control));
  }

  const actions = $derived([
    { label: t("install.again"), run: () => install() },
    { label: t("install.from_file"), run: () => install(true) },
    { label: t("about.fix"), run: () => repair.run((control) => call("repair_records", {}, control)) },
  ]);
</script>

<Section title="Fermi">
  <div class="card">
    <div class="cell stack">
      <div class="line wrap">
        {#if own}
          <div class="grow name">
            <strong>Fermi {own.version ?? t("about.unknown_version")}</strong>
            <p class="small">{showsDetails() ? short(own.path) : t("about.installed")}</p>
          </div>
          {#if hasVsCode.value}
            <button type="button" class="button" onclick={() => openFermi({ what: "vs_code" })}>
              {t("open.vs_code")}
            </button>
          {/if}
          <OpenFermi />
          <button type="button" class="button" disabled={installing.running} onclick={checkForUpdate}>
            {t("about.check_for_update")}
          </button>
          <Menu name="Fermi" items={() => actions} />
        {:else}
          <span class="grow name muted">{t(own === null ? "about.not_installed" : "word.looking")}</span>
          {#if own === null && !installing.running}
            {#if !installing.error}
              <button type="button" class="button" onclick={() => install(true)}>
                {t("install.from_file")}
              </button>
            {/if}
            <button type="button" class="button primary" onclick={() => install()}>
              {t("install.action")}
            </button>
          {/if}
        {/if}
      </div>
      {#if own?.is_newer}<Note tone="warn">
          {t("about.newer", { modelled: wording().modelled_version })}
        </Note>{/if}
      {#if own?.is_elsewhere}<Note>{t("install.elsewhere")}</Note>{/if}
      {#if own?.other_copy}<Note tone="warn">{say(own.other_copy)}</Note>{/if}
      <JobStatus job={check} doing={t("install.checking")} />
      {#if check.value?.freshness === "current"}
        <Note tone="good">{t("install.current", { version: check.value.latest })}</Note>
      {:else if check.value}
        {const { freshness, latest } = $derived(check.value)}
        <div class="line">
          <span class="grow" role="status">
            {t(freshness === "outdated" ? "install.available" : "install.latest", { version: latest })}
          </span>
          <button type="button" class="button primary" onclick={() => install()}>{t("about.update")}</button>
        </div>
      {/if}
      <InstallStatus />
      {#if installing.value && own}
        {const { summary, checksum, is_verified } = $derived(installing.value)}
        <Note tone={is_verified ? "good" : "warn"}>{t("install.receipt", { summary, checksum })}</Note>
      {/if}
      <JobStatus job={repair} doing={t("word.running")} />
      {#if repair.value}
        <Note tone={repair.value.succeeded ? "plain" : "bad"}>
          <p>{t("about.fix.hint")}</p>
          <pre>{repair.value.output || t("about.no_output")}</pre>
        </Note>
      {/if}
    </div>
  </div>
</Section>

<style>
  .name {
    min-width: 160px;
  }
</style>
