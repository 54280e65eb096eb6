<!-- The browser's own modal: it traps focus, gives it back, and closes on Escape. -->
<script lang="ts">
  import { untrack, type Snippet } from "svelte";
  import { isComposing } from "#/lib/forms.svelte";

  interface Props {
    label: string;
    onclose: () => void;
    /** Opens beside this, as a menu does, and closes on a click elsewhere. */
    anchor?: HTMLElement;
    size?: "fit" | "search" | "narrow" | "medium" | "wide";
    children: Snippet;
  }

  const { label, onclose, anchor, size = "fit", children }: Props = $props();
  const MARGIN = 8;
  const GAP = 4;
  const focusedAtFirst = document.activeElement;
  const isLight = $derived(anchor !== undefined || size === "search");

  /** Puts it below `beside` if it fits there, and otherwise on the side with more room. */
  function placeBeside(dialog: HTMLDialogElement, beside: DOMRect): () => void {
    const above = beside.top - GAP - MARGIN;
    const below = innerHeight - beside.bottom - GAP - MARGIN;
    dialog.style.maxHeight = `${Math.floor(Math.max(above, below))}px`;
    return () => {
      const { width, height } = dialog.getBoundingClientRect();
      const left = beside.left + width > innerWidth - MARGIN ? beside.right - width : beside.left;
      const top = height > below ? beside.top - GAP - height : beside.bottom + GAP;
      dialog.style.margin = `${top}px 0 0 ${Math.max(MARGIN, left)}px`;
    };
  }

  /** Centres it until the user touches it. Then it grows downwards, so that what they aim at stays in place. */
  function placeCentred(dialog: HTMLDialogElement): () => void {
    let top: number | undefined;
    function place(): void {
      if (top !== undefined)
        dialog.style.marginTop = `min(${top}px, 100vh - ${dialog.offsetHeight}px - var(--s4))`;
    }
    for (const type of ["keydown", "mousedown"])
      dialog.addEventListener(type, () => {
        top = dialog.getBoundingClientRect().top;
        place();
      });
    return place;
  }

  function show(dialog: HTMLDialogElement): () => void {
    // A child may have taken the focus as it appeared.
    const opener = dialog.contains(document.activeElement) ? focusedAtFirst : document.activeElement;
    const place = anchor ? placeBeside(dialog, anchor.getBoundingClientRect()) : placeCentred(dialog);
    dialog.showModal();
    // Fields come before a dialog's foot, so its Cancel takes the focus only where there are none.
    dialog.querySelector<HTMLElement>("[data-focus], input:not([type=checkbox]):enabled, textarea")?.focus();
    const sizes = new ResizeObserver(place);
    sizes.observe(dialog);
    return () => {
      sizes.disconnect();
      // The dialog may still be in the page, and with it all else is inert.
      dialog.close();
      if (opener instanceof HTMLElement && opener.isConnected) opener.focus();
    };
  }

  function oncancel(event: Event): void {
    event.preventDefault();
    onclose();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (isComposing(event) && ["Enter", "Escape"].includes(event.key)) event.preventDefault();
    // Left to itself, Chromium closes a dialog on a repeated Escape even if that is refused.
    else if (event.key === "Escape" && !event.defaultPrevented) oncancel(event);
  }
</script>

<dialog
  {@attach (dialog) => untrack(() => show(dialog))}
  aria-label={label}
  class={[size, { light: isLight }]}
  {oncancel}
  {onkeydown}
  onmousedown={(event) => isLight && event.target === event.currentTarget && onclose()}
>
  {@render children()}
</dialog>

<style>
  dialog {
    display: flex;
    flex-direction: column;
    max-width: calc(100vw - var(--s8));
    max-height: calc(100vh - var(--s8));
    margin: auto;
    padding: 0;
    overflow: hidden;
    border: 1px solid var(--edge);
    border-radius: var(--radius-large);
    outline: none;
    background: var(--surface);
    box-shadow: var(--shadow);
    color: inherit;
    font-size: 13px;
    font-weight: 400;
    text-align: start;
    white-space: normal;
  }
  dialog::backdrop {
    background: #0006;
  }
  .light:not(.search)::backdrop {
    background: none;
  }
  .search {
    margin-top: 12vh;
  }
  .narrow {
    width: 480px;
  }
  .medium {
    width: 640px;
  }
  .wide {
    width: 920px;
  }
</style>
