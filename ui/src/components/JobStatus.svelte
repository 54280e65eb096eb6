<!-- A job's progress with Cancel while it runs, and its error if it failed. -->
<script lang="ts">
  import type { Job } from "#/lib/loading.svelte";
  import { megabytes, t } from "#/lib/words.svelte";
  import ErrorText from "./ErrorText.svelte";
  import Note from "./Note.svelte";

  const { job, doing }: { job: Job<unknown>; doing: string } = $props();
</script>

{#if job.running}
  <Note tone="busy">
    <div class="line">
      <span class="grow">{doing}</span>
      <button type="button" class="link" onclick={() => job.cancel()}>{t("word.stop")}</button>
    </div>
    {#if job.progress?.step === "output"}
      <p class="mono muted clip">{job.progress.line}</p>
    {:else if job.progress?.step === "downloaded"}
      <p class="small">
        {megabytes(job.progress.bytes)}{job.progress.total ? ` / ${megabytes(job.progress.total)}` : ""} MB
      </p>
    {/if}
  </Note>
{:else if job.error}
  <Note tone="bad"><ErrorText error={job.error} /></Note>
{/if}
