<script lang="ts">
  import type { KeyCheck } from "#/bindings";
  import ErrorText from "#/components/ErrorText.svelte";
  import JobStatus from "#/components/JobStatus.svelte";
  import Note from "#/components/Note.svelte";
  import type { Job } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";

  const { check }: { check: Job<KeyCheck> } = $props();
  const TONES = {
    works: "good",
    rejected: "bad",
    limited: "warn",
    unreachable: "warn",
    unknown: "plain",
  } as const;
</script>

<JobStatus job={check} doing={t("check.checking")} />
{#if check.value}
  {const { verdict, detail } = $derived(check.value)}
  <Note tone={TONES[verdict]}>
    {t(`check.${verdict}`)}
    {#if detail}<ErrorText error={detail} />{/if}
  </Note>
{/if}
