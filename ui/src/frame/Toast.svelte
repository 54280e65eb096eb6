<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import X from "@lucide/svelte/icons/x";
  import ErrorText from "#/components/ErrorText.svelte";
  import { app } from "#/lib/app.svelte";
  import { feedback, undo } from "#/lib/changes.svelte";
  import { say, t } from "#/lib/words.svelte";

  const MOST_RESULTS = 3;
  const MOST_NOTES = 3;
  const toast = $derived(feedback.toast);
  let isHeld = $state(false);
  const close = (): void => (feedback.toast = undefined);

  // An error stays until it has been read and closed.
  $effect(() => {
    if (!toast || "error" in toast || isHeld) return;
    const timer = setTimeout(close, "outcome" in toast ? 12_000 : 3000);
    return () => clearTimeout(timer);
  });
</script>

<div class="place" role="status">
  {#if toast}
    <div
      class="toast line"
      role="group"
      onmouseenter={() => (isHeld = true)}
      onmouseleave={() => (isHeld = false)}
      onfocusin={() => (isHeld = true)}
      onfocusout={() => (isHeld = false)}
      {@attach () => () => (isHeld = false)}
    >
      {#if "error" in toast}
        <CircleAlert size={16} class="bad" />
        <p class="grow" role="alert"><ErrorText error={toast.error} /></p>
      {:else if "message" in toast}
        <p class="grow">{say(toast.message)}</p>
      {:else}
        {const { summary, differences, results, files, notes, needs_restart, entry } = $derived(
          toast.outcome,
        )}
        <!-- One result says it all. A few come under what was done, and many are left to the summary. -->
        {const only = $derived(differences.length === 1 ? results[0] : undefined)}
        {const lines = $derived(only || results.length > MOST_RESULTS ? [] : results)}
        <CircleCheck size={16} class="good" />
        <div class="grow">
          <p><strong>{say(only ?? summary)}</strong></p>
          {#each [...lines, ...notes.slice(0, MOST_NOTES)] as line, index (index)}<p>{say(line)}</p>{/each}
          {#if notes.length > MOST_NOTES}<p>
              {t("word.and_more", { count: notes.length - MOST_NOTES })}
            </p>{/if}
          {#if files.length}
            <p class="small">
              {only ? `${say(summary)} · ` : ""}{files.length === 1
                ? t("word.saved_to", { file: files[0] })
                : t("toast.saved_files", { count: files.length })}
            </p>
            {#if needs_restart && !app.frame.verdict.needs_install}<p class="small">
                {t("toast.restart")}
              </p>{/if}
          {/if}
        </div>
        {#if entry}
          <button
            type="button"
            class="quiet"
            onclick={() => (app.overlay = { kind: "change", entry, title: say(summary) })}
          >
            {t("word.view_change")}
          </button>
          <button type="button" class="button" onclick={() => undo(entry)}>{t("word.undo")}</button>
        {/if}
      {/if}
      <button type="button" class="quiet" aria-label={t("word.close")} onclick={close}>
        <X size={14} />
      </button>
    </div>
  {/if}
</div>

<style>
  .place {
    position: fixed;
    inset: auto var(--s6) var(--s4) calc(196px + var(--s6));
    display: flex;
    justify-content: center;
    pointer-events: none;
  }
  .toast {
    gap: 10px;
    max-width: 720px;
    padding: var(--s2) var(--s2) var(--s2) var(--s4);
    border: 1px solid var(--edge);
    border-radius: var(--radius-large);
    background: var(--surface);
    box-shadow: 0 2px 6px #0002;
    pointer-events: auto;
  }
</style>
