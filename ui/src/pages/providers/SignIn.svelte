<script lang="ts">
  import { onMount } from "svelte";
  import type { Outcome, Service } from "#/bindings";
  import Dialog from "#/components/Dialog.svelte";
  import ErrorText from "#/components/ErrorText.svelte";
  import ExternalLink from "#/components/ExternalLink.svelte";
  import Note from "#/components/Note.svelte";
  import { call } from "#/lib/api";
  import { announce, copy } from "#/lib/changes.svelte";
  import { job } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";

  const { service, onclose }: { service: Service; onclose: () => void } = $props();
  const attempt = job<unknown>();
  const step = $derived(attempt.progress);

  function start(byCode = false): boolean {
    void attempt.run(async (control) => {
      const outcome: Outcome = await call("sign_in", { service, by_code: byCode }, control);
      onclose();
      await announce(outcome);
    });
    return false;
  }

  onMount(start);
</script>

<Dialog
  title={t(`signin.${service}`)}
  size="narrow"
  action={t("word.try_again")}
  {onclose}
  ondiscard={() => attempt.cancel()}
  onsubmit={attempt.error ? () => start() : undefined}
>
  {#if attempt.error}
    <Note tone="bad"><ErrorText error={attempt.error} /></Note>
  {:else if step?.step === "code" || step?.step === "browser"}
    <p>{t(`signin.${step.step}_hint`)}</p>
    {#if step.step === "code"}
      <button type="button" class="code" title={t("word.copy")} onclick={() => copy(step.code)}>
        {step.code}
      </button>
      {#if service === "openai-codex"}<p class="small">{t("signin.code_needs_setting")}</p>{/if}
    {/if}
    <Note tone="busy">{t("signin.waiting")}</Note>
    <div class="line wrap links">
      <ExternalLink url={step.url} label={t("signin.open_again")} />
      <button type="button" class="link" onclick={() => copy(step.url)}>{t("signin.copy_link")}</button>
      {#if step.step === "browser"}<button type="button" class="link" onclick={() => start(true)}>
          {t("signin.by_code")}
        </button>{/if}
    </div>
  {:else}
    <Note tone="busy">{t(step?.step === "listing" ? "today.asking" : "signin.starting")}</Note>
  {/if}
</Dialog>

<style>
  .code {
    padding: var(--s3);
    border-radius: var(--radius);
    background: var(--sunken);
    font: 600 24px var(--mono);
    letter-spacing: 2px;
    text-align: center;
  }
  .links {
    column-gap: var(--s4);
  }
</style>
