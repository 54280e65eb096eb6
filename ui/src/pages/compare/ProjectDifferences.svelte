<!-- In a few words each, what one project has that the usual setup has not. -->
<script lang="ts">
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import type { Column, Difference, Override } from "#/bindings";
  import { layerName, t } from "#/lib/words.svelte";
  import { describe, isServer } from "./overrides";

  interface Props {
    columns: Column[];
    overrides: Record<string, Override>;
    /** Skills, hooks and the rest. */
    others: Difference[];
    isBroken: boolean;
  }

  const { columns, overrides, others, isBroken }: Props = $props();
  const FEW = 5;
  let showsAll = $state(false);

  const ofSetting = ({ key, label }: Column, own: Override) => ({
    words: t("compare.becomes", { label, value: describe(key, own) }),
    layer: own.layer,
    tone: own.is_yolo ? "bad" : isServer(key, own) ? "warn" : "",
  });

  const ofItem = ({ kind, label, change, layer }: Difference) => ({
    words: t("compare.becomes", {
      label: t("compare.entry_of", { group: t(`compare.kind.${kind}`), name: label }),
      value: t(`compare.fate.${change}`),
    }),
    layer,
    tone: kind === "hook" ? "warn" : "",
  });

  // What is marked comes first, so that it is never among those left out.
  const all = $derived(
    [
      ...columns.flatMap((column) => {
        const own = overrides[column.key];
        return own ? ofSetting(column, own) : [];
      }),
      ...others.map(ofItem),
    ].toSorted((one, other) => Number(!one.tone) - Number(!other.tone)),
  );
</script>

<div class="line wrap">
  {#if isBroken}<span class="tag bad">{t("compare.broken")}</span>{/if}
  {#each showsAll ? all : all.slice(0, FEW) as { words, layer, tone }, index (index)}
    <span class={["tag", tone]} title="{words} ({layerName(layer)})">
      {#if tone}<TriangleAlert size={11} />{/if}<span class="clip">{words}</span>
    </span>
  {:else}
    {#if !isBroken}<span class="small">{t("compare.nothing_differs")}</span>{/if}
  {/each}
  {#if !showsAll && all.length > FEW}
    <button type="button" class="link" onclick={() => (showsAll = true)}>
      {t("word.show_more", { count: all.length - FEW })}
    </button>
  {/if}
</div>

<style>
  .line {
    gap: var(--s1);
  }
  .tag,
  .link {
    max-width: 100%;
    font-size: var(--small);
  }
  .tag {
    line-height: 20px;
  }
  .tag:not(.warn, .bad) {
    color: var(--text);
    font-weight: 400;
  }
</style>
