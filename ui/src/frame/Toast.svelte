<!-- What was just done, and whether Fermi must restart. The rest is behind Details, and is read out to screen readers. -->
<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import X from "@lucide/svelte/icons/x";
  import ErrorText from "#/components/ErrorText.svelte";
  import { app } from "#/lib/app.svelte";
  import { feedback, undo } from "#/lib/changes.svelte";
  import { say, t } from "#/lib/words.svelte";

  const MOST_READ_OUT = 3;
  const toast = $derived(feedback.toast);
  const offersRedo = $derived(
    toast !== undefined && "outcome" in toast && toast.outcome.summary.key === "did.undid",
  );
  let isHeld = $state(false);
  const close = (): void => (feedback.toast = undefined);

  // An error stays until it has been read and closed.
  $effect(() => {
    if (!toast || "error" in toast || isHeld) return;
    const timer = setTimeout(close, "outcome" in toast ? 12_000 : 3000);
    return () => clearTimeout(timer);
  });

  /** Spares the keyboard a walk through the whole page to reach Undo. */
  function onkeydown(event: KeyboardEvent): void {
    const entry = toast && "outcome" in toast && toast.outcome.entry;
    const isZ = event.key.toLowerCase() === "z" && (event.metaKey || event.ctrlKey) && !event.repeat;
    const isTyping = (event.target as Element).closest(
      "input:not([type=checkbox], [type=range]), textarea, [contenteditable]",
    );
    if (!entry || !isZ || event.shiftKey !== offersRedo || isTyping || document.querySelector("dialog"))
      return;
    event.preventDefault();
    void undo(entry);
  }
</script>

<svelte:window {onkeydown} />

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
        <p class="clip">{say(toast.message)}</p>
      {:else}
        {const { outcome } = $derived(toast)}
        {const { summary, differences, results, notes, entry, needs_restart } = $derived(outcome)}
        <!-- One result says it all. Several are left to the summary. -->
        {const only = $derived(differences.length === 1 ? results[0] : undefined)}
        {const headline = $derived(say(only ?? summary))}
        {const unseen = $derived([
          ...(only ? [summary] : results.slice(0, MOST_READ_OUT)),
          ...notes.slice(0, MOST_READ_OUT),
        ])}
        <CircleCheck size={16} class="good" />
        <div class="grow words">
          <p class="clip" title={headline}>{headline}</p>
          {#if needs_restart && !app.frame.verdict.needs_install}<p class="small">
              {t("toast.restart")}
            </p>{/if}
        </div>
        <p class="for-readers">{unseen.map(say).join("\n")}</p>
        <button
          type="button"
          class={["quiet", { noted: notes.length }]}
          onclick={() => (app.overlay = { kind: "outcome", outcome })}
        >
          {notes.length ? t("toast.notes", { count: notes.length }) : t("toast.details")}
        </button>
        {#if entry}
          <button
            type="button"
            class="button"
            aria-keyshortcuts={offersRedo ? "Control+Shift+Z Meta+Shift+Z" : "Control+Z Meta+Z"}
            onclick={() => undo(entry)}
          >
            {t(offersRedo ? "history.redo" : "word.undo")}
          </button>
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
    position: relative;
    max-width: 720px;
    padding: 6px 6px 6px var(--s3);
    border: 1px solid var(--edge);
    border-radius: var(--radius-large);
    background: var(--surface);
    box-shadow: var(--shadow);
    pointer-events: auto;
  }
  .words {
    line-height: 16px;
  }
  .clip {
    font-weight: 500;
  }
  .noted {
    color: var(--warn);
    font-weight: 500;
  }
</style>
