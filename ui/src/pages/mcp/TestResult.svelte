<script lang="ts">
  import type { Probe, Text } from "#/bindings";
  import ErrorText from "#/components/ErrorText.svelte";
  import JobStatus from "#/components/JobStatus.svelte";
  import Note from "#/components/Note.svelte";
  import type { Job } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";

  /** `said` is what stands just above, which a failure does not repeat. */
  const { job, said = [] }: { job: Job<Probe>; said?: Text[] } = $props();
  const probe = $derived(job.value);
  let showsTools = $state(false);

  const keysOf = ({ key, args }: Text): string[] => [
    key,
    ...Object.values(args).flatMap((arg) => (typeof arg === "object" ? keysOf(arg) : [])),
  ];
  const isSaid = $derived.by(() => {
    const failure = job.error ?? probe?.failure;
    return failure && said.flatMap(keysOf).some((key) => keysOf(failure).includes(key));
  });
</script>

{#if isSaid}
  <div class="stack"><Note tone="bad">{t("mcp.failed_as_said")}</Note></div>
{:else if job.running || job.error || probe}
  <div class="stack">
    <JobStatus {job} doing={t("mcp.starting")} />
    {#if probe?.failure}
      <Note tone="bad"><ErrorText error={probe.failure} /></Note>
      {#if probe.errors}<textarea
          class="output mono"
          readonly
          rows={Math.min(8, probe.errors.split("\n").length)}
          aria-label={t("word.its_output")}>{probe.errors}</textarea
        >{/if}
    {:else if probe}
      <Note tone="good">
        <div class="line">
          <span class="grow">
            {t("mcp.works", { count: probe.tools.length, seconds: (probe.milliseconds / 1000).toFixed(1) })}
          </span>
          {#if probe.tools.length}
            <button
              type="button"
              class="link"
              aria-expanded={showsTools}
              onclick={() => (showsTools = !showsTools)}
            >
              {t(showsTools ? "mcp.hide_tools" : "mcp.show_tools")}
            </button>
          {/if}
        </div>
      </Note>
      {#each probe.remarks as remark (remark.key)}<Note tone="warn">{say(remark)}</Note>{/each}
      {#if showsTools}
        <dl>
          {#each probe.tools as tool, index (index)}
            <dt class="mono">{tool.name}</dt>
            <dd class="small">{tool.description}</dd>
          {/each}
        </dl>
      {/if}
    {/if}
  </div>
{/if}

<style>
  .stack {
    margin-top: var(--s2);
  }
  dl {
    display: grid;
    grid-template-columns: fit-content(40%) 1fr;
    gap: var(--s1) var(--s4);
    padding: 0 var(--s3);
  }
</style>
