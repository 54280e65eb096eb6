<script lang="ts">
  import type { FileDiff } from "#/bindings";
  import { say, short } from "#/lib/words.svelte";

  const { diffs }: { diffs: FileDiff[] } = $props();
  const MARKS = { same: " ", added: "+", removed: "−", gap: "⋯" };
</script>

{#each diffs as diff (diff.path)}
  <div class="card">
    <div class="line head">
      <span class="mono grow">{short(diff.path)}</span>
      {#if diff.remark}<span class="small">{say(diff.remark)}</span>{/if}
    </div>
    {#if diff.lines.length}
      <div class="mono">
        {#each diff.lines as line, index (index)}
          <div class="code {line.kind}"><span>{MARKS[line.kind]}</span>{line.text}</div>
        {/each}
      </div>
    {/if}
  </div>
{/each}

<style>
  .card {
    overflow: hidden;
    border-radius: var(--radius);
  }
  .head {
    padding: var(--s1) var(--s3);
    background: var(--ground);
  }
  .code {
    padding: 0 var(--s3) 0 var(--control);
    white-space: pre-wrap;
  }
  .code span {
    display: inline-block;
    width: var(--s4);
    margin-left: calc(-1 * var(--s4));
    user-select: none;
  }
  .same,
  .gap {
    color: var(--muted);
  }
  .added {
    background: var(--good-soft);
  }
  .removed {
    background: var(--bad-soft);
  }
</style>
