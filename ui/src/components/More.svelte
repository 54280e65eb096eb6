<!-- Ends a long list, and asks for more rows as it nears the screen. -->
<script lang="ts">
  import { t } from "#/lib/words.svelte";

  let {
    shown = $bindable(),
    total,
    eager = true,
  }: { shown: number; total: number; eager?: boolean } = $props();
  const STEP = 40;

  function watch(element: HTMLElement): () => void {
    const observer = new IntersectionObserver(([entry]) => eager && entry?.isIntersecting && (shown += STEP));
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
