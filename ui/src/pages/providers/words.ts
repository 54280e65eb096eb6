import type { Variable } from "#/bindings";
import { t } from "#/lib/words.svelte";

export const dots = (ending: string | null): string => `••••${ending ?? ""}`;

/** Which key it is and where it comes from. */
export const describeKey = ({ ending, origin, name }: Variable): string =>
  t(`origin.${origin}`, { ending: dots(ending), name });
