<!-- Ends a long list, and asks for more rows as it nears the screen. -->
<script lang="ts">
  import { t } from "#/lib/words.svelte";

  let {
    shown = $bindable(),
    total,
    eager = true,
  }: { shown: number; total: number; eager?: boolean } = $props();
  const STEP = 40;

  // It runs again when `eager` changes, since the end may still be on screen once the rows have come.
  function watch(element: HTMLElement): (() => void) | undefined {
    if (!eager) return undefined;
    const observer = new IntersectionObserver(([entry]) => entry?.isIntersecting && (shown += STEP));
    observer.observe(element);
    return () => observer.disconnect();
  }
</script>

{#if shown < total}
  {#key shown}
    <div {@attach watch}>
      <button type="button" class="link" onclick={() => (shown += STEP)}>
        {t("word.show_more", { count: total - shown })}
      </button>
    </div>
  {/key}
{/if}
