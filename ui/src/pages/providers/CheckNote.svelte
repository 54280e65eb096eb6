<!-- What a check found of a key. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { KeyCheck } from "#/bindings";
  import ErrorText from "#/components/ErrorText.svelte";
  import Note from "#/components/Note.svelte";
  import { t } from "#/lib/words.svelte";

  const { found, isSaved, children }: { found: KeyCheck; isSaved: boolean; children?: Snippet } = $props();
  const { verdict, detail } = $derived(found);
  const TONES = {
    works: "good",
    rejected: "bad",
    limited: "warn",
    unreachable: "warn",
    unknown: "plain",
  } as const;
</script>

<Note tone={TONES[verdict]}>
  {isSaved && verdict === "unreachable" ? t("check.not_checked") : t(`check.${verdict}`)}
  {#if detail}<ErrorText error={detail} />{/if}
  {@render children?.()}
</Note>
