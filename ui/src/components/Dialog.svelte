<!-- A titled dialog. With `onsubmit` it is a form, which shows its own errors and closes on success. -->
<script lang="ts">
  import Loader from "@lucide/svelte/icons/loader";
  import X from "@lucide/svelte/icons/x";
  import type { Snippet } from "svelte";
  import type { Text } from "#/bindings";
  import { asText } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { feedback } from "#/lib/changes.svelte";
  import { fieldsRead, Touched } from "#/lib/forms.svelte";
  import { t } from "#/lib/words.svelte";
  import DiscardQuestion from "./DiscardQuestion.svelte";
  import ErrorText from "./ErrorText.svelte";
  import Modal from "./Modal.svelte";
  import Note from "./Note.svelte";

  interface Props {
    title: string;
    subtitle?: string;
    size?: "narrow" | "medium" | "wide";
    onclose: () => void;
    /** Resolves to whether the dialog's job is done. */
    onsubmit?: () => Promise<boolean> | boolean;
    /** Called when the user is done with what was typed, whether by saving it or by giving it up. */
    ondiscard?: () => void;
    /** For changes that no plain field shows, such as a removed row or an editor's text. */
    changed?: boolean;
    /** What is typed is kept as a draft, so a change of project need not ask. */
    keepsDraft?: boolean;
    action?: string;
    dangerous?: boolean;
    disabled?: boolean;
    children: Snippet;
    /** A tool that replaces the dialog does so through `leave`, which asks first if need be. */
    tools?: Snippet<[leave: (then: () => void) => void]>;
  }

  const {
    title,
    subtitle,
    size = "medium",
    onclose,
    onsubmit,
    ondiscard,
    changed = false,
    keepsDraft,
    action,
    dangerous,
    disabled,
    children,
    tools,
  }: Props = $props();
  let error = $state.raw<Text>();
  let busy = false;
  /** What happens if the user agrees to discard. */
  let pending = $state<() => void>();
  const touched = new Touched();
  const holdsTyping = (): boolean => changed || touched.any;
  const cancels = $derived(Boolean(onsubmit ?? ondiscard));

  app.guard(() => !keepsDraft && holdsTyping());

  function leave(then: () => void): void {
    if (holdsTyping()) pending = then;
    else then();
  }

  const dismiss = (): void => leave(finish);

  function finish(): void {
    ondiscard?.();
    onclose();
  }

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    event.stopPropagation();
    if (busy || disabled) return;
    [busy, error] = [true, undefined];
    const form = event.target as HTMLFormElement;
    try {
      await fieldsRead();
      // The user may have cancelled meanwhile.
      if (form.isConnected && (await onsubmit?.())) finish();
    } catch (thrown) {
      error = asText(thrown);
    }
    busy = false;
  }
</script>

<Modal label={title} {size} onclose={dismiss}>
  <form onsubmit={submit} novalidate autocomplete="off" spellcheck="false" {@attach touched.watch}>
    <div class="head line">
      <div class="grow">
        <h2>{title}</h2>
        {#if subtitle}<p class="small">{subtitle}</p>{/if}
      </div>
      <button type="button" class="quiet" aria-label={t("word.close")} onclick={dismiss}>
        <X size={16} />
      </button>
    </div>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must take the keyboard) -->
    <div class="body stack loose" tabindex="0">{@render children()}</div>
    <div class="foot stack">
      {#if error}<Note tone="bad"><ErrorText {error} /></Note>{/if}
      <div class="line">
        {@render tools?.(leave)}
        <span class="grow"></span>
        <!-- The window's own sign of a slow change is under the backdrop. -->
        {#if feedback.working}
          <span class="line muted if-slow" role="status">
            <Loader size={16} class="spin" /><span class="for-readers">{t("word.working")}</span>
          </span>
        {/if}
        <button type="button" class="button" data-focus onclick={cancels ? finish : dismiss}>
          {t(cancels ? "word.cancel" : "word.close")}
        </button>
        {#if onsubmit}
          <button class="button {dangerous ? 'danger' : 'primary'}" {disabled}>
            {action ?? t("word.save")}
          </button>
        {/if}
      </div>
    </div>
  </form>
  {#if pending}<DiscardQuestion onkeep={() => (pending = undefined)} ondiscard={pending} />{/if}
</Modal>

<style>
  form {
    display: flex;
    flex-direction: column;
    min-height: 0;
  }
  .head {
    align-items: start;
    padding: var(--s4) var(--s3) var(--s2) var(--s5);
  }
  h2 {
    font-size: 15px;
    line-height: var(--control);
  }
  .body {
    padding: var(--s1) var(--s5) var(--s5);
    overflow: auto;
    outline-offset: -2px;
  }
  .body > :global(*) {
    flex: none;
  }
  .foot {
    flex: none;
    padding: var(--s3) var(--s5);
    border-top: 1px solid var(--line);
  }
</style>
