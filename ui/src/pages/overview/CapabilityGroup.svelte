<script lang="ts">
  import type { CapabilityGroup } from "#/bindings";
  import CommandText from "#/components/CommandText.svelte";
  import More from "#/components/More.svelte";
  import { app } from "#/lib/app.svelte";
  import { say, t } from "#/lib/words.svelte";

  const { group, isLinked = true }: { group: CapabilityGroup; isLinked?: boolean } = $props();
  const { area, items } = $derived(group);
  const title = $derived(t(area ? `page.${area}` : "overview.at_start"));
  let shown = $state(6);
</script>

<li class="cell">
  <h3>{title}</h3>
  <div class="stack">
    <ul class="stack">
      {#each items.slice(0, shown) as { sentence, line }, index (index)}
        <li>
          {say(sentence)}
          {#if line !== null}<CommandText text={line} />{/if}
        </li>
      {/each}
    </ul>
    <More bind:shown total={items.length} eager={false} />
  </div>
  {#if area && isLinked}
    <button
      type="button"
      class="link"
      aria-label="{t('overview.review')}: {title}"
      onclick={() => app.go(area)}
    >
      {t("overview.review")}
    </button>
  {/if}
</li>

<style>
  .cell {
    display: grid;
    grid-template-columns: 96px minmax(0, 1fr) auto;
    gap: var(--s3);
    align-items: baseline;
  }
  li :global(code) {
    display: block;
    width: fit-content;
    margin-top: 2px;
    padding: 1px 6px;
    border-radius: var(--s1);
    background: var(--hover);
  }
</style>
