// Keeps the keyboard's place when the control that had it leaves the page.

/** Hands the focus to the nearest thing around that control which is still there, or else to the page. */
export function keepFocus(root: HTMLElement): () => void {
  let trail: HTMLElement[] = [];

  function remember(event: FocusEvent): void {
    // A dialog gives the focus back to its opener, so that is the place to keep.
    if ((event.target as Element).closest("dialog")) return;
    trail = event.composedPath().filter((step) => step instanceof HTMLElement);
  }

  function restore(): void {
    if (trail[0]?.isConnected !== false || document.activeElement !== document.body) return;
    if (document.querySelector("dialog[open]")) return;
    const heir = trail.find((step) => step.isConnected && step.closest("main")) ?? root.querySelector("main");
    if (!heir) return;
    if (!heir.hasAttribute("tabindex")) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  }

  const changes = new MutationObserver(restore);
  changes.observe(document.body, { childList: true, subtree: true });
  document.addEventListener("focusin", remember);
  return () => {
    changes.disconnect();
    document.removeEventListener("focusin", remember);
  };
}

/** A page that has just opened takes the keyboard, unless one of its controls or a dialog has it already. */
export function enterPage(main: HTMLElement): void {
  if (!document.activeElement?.closest("main, dialog")) main.focus({ preventScroll: true });
}
