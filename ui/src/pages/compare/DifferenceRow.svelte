<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import type { ListedDifference, Text } from "#/bindings";
  import CommandText from "#/components/CommandText.svelte";
  import Menu, { type MenuItem } from "#/components/Menu.svelte";
  import { save } from "#/lib/changes.svelte";
  import { layerName, say, showsDetails, t } from "#/lib/words.svelte";
  import DifferenceDetails from "./DifferenceDetails.svelte";

  const { row, names, pair }: { row: ListedDifference; names: [string, string]; pair?: [string, string] } =
    $props();
  const { kind, name, change } = $derived(row.difference);
  const label = $derived(say(row.difference.label));
  let isOpen = $state(false);

  const isCommand = (words: Text): boolean =>
    (kind === "server" || kind === "hook") && words.key === "word.verbatim";

  /** Where a side would only say that it has the item, or how it starts it, the second says what became of it. */
  function plainly(words: Text, side: number): string {
    if (side && change === "removed" && !pair) return t("compare.fate.removed");
    if (!isCommand(words) && words.key !== "compare.in_use") return say(words);
    if (!side || change === "off" || change === "removed") return t("compare.in_use");
    return t(change === "changed" ? "compare.replaced" : `compare.fate.${change}`);
  }

  const actions = (): MenuItem[] =>
    row.actions.map((action) => ({
      // With no global one, using it means having none.
      label: t(
        action === "use_global" && change === "added" ? "compare.remove_here" : `compare.action.${action}`,
      ),
      run: () => save({ of: "difference", kind, name, action }),
    }));
</script>

<div data-kind={kind} data-name={name}>
  <div class={["difference", { alert: row.alert }]}>
    <div>
      {#if row.has_details}
        <button type="button" class="name" aria-expanded={isOpen} onclick={() => (isOpen = !isOpen)}>
          {#if isOpen}<ChevronDown size={14} />{:else}<ChevronRight size={14} />{/if}{label}
        </button>
      {:else}
        <p class="name plain">{label}</p>
      {/if}
      {#if row.alert}
        <div class="tags"><span class="tag warn"><TriangleAlert size={11} />{say(row.alert)}</span></div>
      {/if}
    </div>
    {#each row.sides as { words, layer }, index (index)}
      <div class={{ muted: !layer || (!pair && index === 0) }}>
        <span class="for-readers">{names[index]}:</span>
        <p class="clamp">
          {#if isCommand(words) && showsDetails()}<CommandText text={say(words)} />{:else}{plainly(
              words,
              index,
            )}{/if}
        </p>
        {#if layer && (pair || index === 1 || layer !== "global")}<p class="small">{layerName(layer)}</p>{/if}
      </div>
    {/each}
    {#if row.actions.length}<Menu name={label} items={actions} />{/if}
  </div>
  {#if isOpen}<DifferenceDetails {kind} {name} {names} {pair} />{/if}
</div>

<style>
  .difference {
    display: grid;
    grid-template-columns: var(--difference-columns);
    gap: var(--s3);
    align-items: start;
    padding: var(--s2) var(--s2) var(--s2) var(--s3);
  }
  .alert {
    box-shadow: inset 3px 0 var(--warn);
  }
  .name {
    display: flex;
    gap: var(--s1);
    align-items: center;
    font-weight: 500;
    text-align: start;
  }
  button.name:hover {
    color: var(--accent);
  }
  .plain,
  .tags {
    margin-left: 18px;
  }
  .tags {
    display: flex;
    flex-wrap: wrap;
    gap: var(--s1);
    margin-top: 2px;
  }
</style>
