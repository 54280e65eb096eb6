<!-- One sentence, or a list of them that goes on when asked. -->
<script lang="ts">
  import type { Text } from "#/bindings";
  import More from "#/components/More.svelte";
  import { say } from "#/lib/words.svelte";

  const { all, first = 50 }: { all: Text[]; first?: number } = $props();
  let shown = $derived(first);
</script>

{#if all.length}
  <div>
    <ul class={{ bullets: all.length > 1 }}>
      {#each all.slice(0, shown) as sentence, index (index)}<li>{say(sentence)}</li>{/each}
    </ul>
    <More bind:shown total={all.length} eager={false} />
  </div>
{/if}
