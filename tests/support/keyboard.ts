// Moving through the window as someone with no pointer does.
import assert from "node:assert/strict";
import { until } from "./desktop.ts";
import { KEYS, type Window } from "./window.ts";

const MOST_TABS = 60;

/** The name of the control that has the focus, if that shows. */
const focused = (window: Window): Promise<string> =>
  window.run(
    `const control = document.activeElement;
     if (!control.matches(":focus-visible") || control.matches("[tabindex]:not(button, [contenteditable])")) return "";
     if (getComputedStyle(control).outlineStyle === "none" && !control.isContentEditable) return "";
     return (control.getAttribute("aria-label") ?? (control.labels?.[0] ?? control).innerText).trim()`,
  );

const fits = (name: string | RegExp, shown: string): boolean =>
  typeof name === "string" ? shown.startsWith(name) : name.test(shown);

export const landsOn = (window: Window, name: string): Promise<unknown> =>
  until(async () => fits(name, await focused(window)), `the focus on "${name}"`);

export async function tabTo(window: Window, name: string | RegExp, ...held: string[]): Promise<void> {
  const passed: string[] = [];
  while (!fits(name, (passed[passed.length] = await focused(window)))) {
    assert.ok(passed.length < MOST_TABS, `Tab never reached ${name}: ${passed.join(" | ")}`);
    await window.press(...held, KEYS.tab);
  }
}

export const staysInPage = (window: Window, after: string): Promise<unknown> =>
  until(
    () => window.run("return !document.querySelector('dialog') && !!document.activeElement.closest('main')"),
    `the focus to be in the page after ${after}`,
  );
