import type { Variable } from "#/bindings";
import { showsDetails, t } from "#/lib/words.svelte";

export const dots = (ending: string | null): string => `••••${ending ?? ""}`;

/** Which key it is and where it comes from. */
export function describeKey({ ending, origin, name, hides_shell }: Variable): string {
  if (!showsDetails()) return t(`origin.plain.${origin}`, { ending: dots(ending) });
  return t(`origin.${origin}`, { ending: dots(ending), name }) + (hides_shell ? t("origin.hides_shell") : "");
}
