<!-- What Fermi answered, or why it did not and what to do. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { TestResult } from "#/bindings";
  import Fold from "#/components/Fold.svelte";
  import Note from "#/components/Note.svelte";
  import ProxyLink from "#/components/ProxyLink.svelte";
  import { app } from "#/lib/app.svelte";
  import { say, t } from "#/lib/words.svelte";

  const { result, children }: { result: TestResult; children?: Snippet } = $props();
</script>

{#if "answer" in result.reply}
  <blockquote>{result.reply.answer}</blockquote>
{:else}
  {const { cause, advice } = $derived(result.reply.failure)}
  <!-- Fermi speaks only English, and in a programmer's terms. -->
  {const isRaw = $derived(cause.key === "test.fermi_says")}
  {const isUnreached = $derived(advice === "check_network" || advice === "start_server")}
  <Note tone="bad">
    <p>{isRaw ? t(isUnreached ? "test.no_connection" : "test.went_wrong") : say(cause)}</p>
    <p>{t(`advice.${advice}`)}</p>
    <div class="line wrap">
      {#if ["replace_key", "sign_in_again", "check_account", "start_server"].includes(advice)}
        <button type="button" class="link" onclick={() => app.go("providers")}>
          {t("test.go_providers")}
        </button>
      {:else if advice === "check_network"}<ProxyLink />
      {:else if advice === "reinstall"}<button type="button" class="link" onclick={() => app.go("about")}>
          {t("page.about")}
        </button>
      {/if}
      {@render children?.()}
    </div>
  </Note>
  {#if isRaw}<Fold label={t("test.own_words")}><p class="small">{say(cause)}</p></Fold>{/if}
{/if}

<style>
  blockquote {
    margin: 0;
    padding: var(--s2) var(--s3);
    border-radius: var(--radius);
    background: var(--sunken);
    white-space: pre-wrap;
  }
</style>
