<script lang="ts">
  import type { KeyCheck } from "#/bindings";
  import JobStatus from "#/components/JobStatus.svelte";
  import Note from "#/components/Note.svelte";
  import type { Job } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";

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
  <Note tone={TONES[verdict]}>{t(`check.${verdict}`)} {detail ? say(detail) : ""}</Note>
{/if}
