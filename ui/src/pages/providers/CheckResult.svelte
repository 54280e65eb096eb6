<script lang="ts">
  import type { KeyCheck } from "#/bindings";
  import ErrorText from "#/components/ErrorText.svelte";
  import JobStatus from "#/components/JobStatus.svelte";
  import Note from "#/components/Note.svelte";
  import type { Job } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";

  /** `saved` is what was last found of a key that is in use. */
  const { check, saved }: { check: Job<KeyCheck | undefined>; saved?: KeyCheck } = $props();
  const found = $derived(check.running ? undefined : (saved ?? check.value));
  const TONES = {
    works: "good",
    rejected: "bad",
    limited: "warn",
    unreachable: "warn",
    unknown: "plain",
  } as const;
</script>

<JobStatus job={check} doing={t("check.checking")} />
{#if found}
  {const { verdict, detail } = $derived(found)}
  {const words = $derived(
    saved && verdict === "unreachable" ? t("check.not_checked") : t(`check.${verdict}`),
  )}
  <Note tone={TONES[verdict]}>
    {words}
    {#if detail}<ErrorText error={detail} />{/if}
  </Note>
{/if}
