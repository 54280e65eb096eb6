// The window's language and theme, and wording from the core's catalogue.
import type { Appearance, Layer, Source, Text, Wording } from "#/bindings";
import { boot, call } from "./api";
import type { MessageKey } from "./messages";

let current = $state.raw(boot.wording);

export const wording = (): Wording => current;

/** Raw keys, paths and command lines stay out of sight until the user asks for them. */
export const showsDetails = (): boolean => current.appearance.details;

export function t(key: MessageKey, args: Record<string, string | number | Text | undefined> = {}): string {
  const fill = (slot: string, name: string, one?: string, many?: string): string => {
    const arg = args[name];
    const value = typeof arg === "object" ? say(arg) : short(String(arg ?? slot));
    return (value === "1" ? one : many) ?? value;
  };
  return (current.messages[key] ?? key).replace(/\{([a-z_]+)(?:\|([^|}]*)\|([^}]*))?\}/g, fill);
}

export const say = (text: Text): string => t(text.key, text.args);

/** A path with the home folder as `~`. */
export function short(path: string): string {
  const { home } = boot.frame;
  return path.startsWith(home) && /^([/\\]|$)/.test(path.slice(home.length))
    ? `~${path.slice(home.length)}`
    : path;
}

export const fileName = (path: string): string => path.split(/[/\\]/).at(-1) ?? path;

export const megabytes = (bytes: number): string => (bytes / 2 ** 20).toFixed(1);

export const layerName = (layer: Layer): string => t(`layer.${layer}`);

export const sourceName = (source: Source): string =>
  source === "default" || source === "selection" || source === "template"
    ? t(`source.${source}`)
    : layerName(source);

/** Beyond this, a date without its year could be taken for a recent one. */
const RECENT_MS = 300 * 24 * 60 * 60 * 1000;

const twoDigits = (part: number): string => String(part).padStart(2, "0");

/** Not `toLocaleString`, whose first call would hold up the first frame by a twentieth. */
export function when(time: number | string): string {
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- the date is formatted, not kept
  const date = new Date(time);
  if (Date.now() - date.getTime() > RECENT_MS)
    return [date.getFullYear(), date.getMonth() + 1, date.getDate()].map(twoDigits).join("-");
  const [hour, minute] = [date.getHours(), date.getMinutes()].map(twoDigits);
  const month = t("word.months").split(" ")[date.getMonth()];
  return month ? t("word.date", { month, day: date.getDate(), hour, minute }) : String(time);
}

/** Whether each typed word is somewhere in the texts. */
export function matcher(query: string): (...texts: string[]) => boolean {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return (...texts) => {
    const all = words.length ? texts.join(" ").toLowerCase() : "";
    return words.every((word) => all.includes(word));
  };
}

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function paint(): void {
  document.documentElement.lang = current.language;
  document.documentElement.dataset.theme =
    current.appearance.theme ?? (systemIsDark.matches ? "dark" : "light");
}

export function followTheme(): void {
  systemIsDark.addEventListener("change", paint);
  paint();
}

export async function setAppearance(change: Partial<Appearance>): Promise<void> {
  current = await call("set_appearance", { appearance: { ...current.appearance, ...change } });
  paint();
}
