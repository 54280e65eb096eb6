<script lang="ts">
  import type { KeyCheck } from "#/bindings";
  import JobStatus from "#/components/JobStatus.svelte";
  import type { Job } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";
  import CheckNote from "./CheckNote.svelte";

  /** `saved` is what was last found of a key that is in use. */
  const { check, saved }: { check: Job<KeyCheck | undefined>; saved?: KeyCheck } = $props();
  const found = $derived(check.running ? undefined : (saved ?? check.value));
</script>

<JobStatus job={check} doing={t("check.checking")} />
{#if found}<CheckNote {found} isSaved={saved !== undefined} />{/if}
