/** Where the keyboard goes on from when the control that had the focus has gone. */
export function focusPageIfLost(): void {
  setTimeout(() => {
    if (document.activeElement !== document.body) return;
    const next =
      document.querySelector<HTMLElement>("main .primary") ?? document.querySelector<HTMLElement>("main h1");
    next?.focus({ preventScroll: true });
  });
}

/** For starting points, which give way to the first item that is made from one. */
export function handsFocusOn(box: HTMLElement): () => void {
  let wasUsed = false;
  box.addEventListener("focusin", () => (wasUsed = true));
  return () => void (wasUsed && focusPageIfLost());
}
