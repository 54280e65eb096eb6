<script lang="ts">
  import type { Area, Capability, Text } from "#/bindings";
  import More from "#/components/More.svelte";
  import { app } from "#/lib/app.svelte";
  import { t } from "#/lib/words.svelte";

  const { area, capabilities }: { area: Area | undefined; capabilities: Capability[] } = $props();
  const title = $derived(t(area ? `page.${area}` : "overview.at_start"));
  // The permission mode is set in General, not with the rules.
  const page = $derived(capabilities.every(({ words }) => words.args.mode) ? "general" : area);
  // Running a command is what servers and hooks are for. What else they get is the surprise, so it comes first.
  const sorted = $derived(
    capabilities.toSorted(
      (one, other) => Number("line" in one.words.args) - Number("line" in other.words.args),
    ),
  );
  let shown = $state(6);

  /** A command ends its sentence, and is set apart so that it cannot pass for our words. */
  const sentence = ({ key, args }: Text): string => t(key, { ...args, line: "" });
</script>

<li class="cell">
  <h3>{title}</h3>
  <div class="stack">
    <ul class="stack">
      {#each sorted.slice(0, shown) as { words }, index (index)}
        <li>
          {sentence(words)}
          {#if typeof words.args.line === "string"}<code>{words.args.line}</code>{/if}
        </li>
      {/each}
    </ul>
    <More bind:shown total={capabilities.length} eager={false} />
  </div>
  {#if page}
    <button
      type="button"
      class="link"
      aria-label="{t('overview.review')}: {title}"
      onclick={() => app.go(page)}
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
  h3 {
    font-size: inherit;
    font-weight: 600;
  }
  ul {
    overflow-wrap: anywhere;
  }
  code {
    display: block;
    width: fit-content;
    margin-top: 2px;
    padding: 1px 6px;
    border-radius: var(--s1);
    background: var(--hover);
  }
</style>
