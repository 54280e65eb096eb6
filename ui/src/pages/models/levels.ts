import { t, wording } from "#/lib/words.svelte";

/** A registry may bring levels that we have no word for. */
export const levelOptions = (levels: string[]): { value: string; label: string }[] =>
  levels.map((value) => ({
    value,
    label: `level.${value}` in wording().messages ? t(`level.${value}`) : value,
  }));
