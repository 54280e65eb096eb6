<!-- Two texts line beside line. A sign, a strike and an underline say what the colours say. -->
<script lang="ts">
  import type { AlignedLine, NumberedLine } from "#/bindings";
  import CommandText from "#/components/CommandText.svelte";
  import More from "#/components/More.svelte";
  import { t } from "#/lib/words.svelte";

  interface Props {
    lines: AlignedLine[];
    names: string[];
    label: string;
    /** Each layer keeps its column, and what only the first says is inherited, not lost. */
    ofLayers?: boolean;
  }

  const { lines, names, label, ofLayers }: Props = $props();
  let shown = $state(60);
  // Otherwise a text with nothing beside it gets the whole width.
  const sides = $derived(
    [0, 1].filter((side) => side < names.length && (ofLayers || lines.some((line) => line.sides[side]))),
  );

  const SIGNS = { blank: "", same: "", added: "+", removed: "−" };
  const DEEPEST_INDENT = 8;
  /** A line that wraps goes on under its own first word. */
  function indentOf(line: NumberedLine | null | undefined): number {
    const text = line?.words.map((words) => words.text).join("") ?? "";
    return Math.min(text.length - text.trimStart().length, DEEPEST_INDENT);
  }
</script>

<div class="mono" role="table" aria-label={label}>
  <div class="for-readers" role="row">
    {#each sides as side (side)}<span role="columnheader">{names[side]}</span>{/each}
  </div>
  {#each lines.slice(0, shown) as line, index (index)}
    <div class="pair" role="row">
      {#if line.sides.some(Boolean)}
        {#each sides as side (side)}
          {const own = $derived(line.sides[side])}
          {const fate = $derived(!own ? "blank" : !line.differs ? "same" : side ? "added" : "removed")}
          {const inherited = $derived(ofLayers && !side && !line.sides[1])}
          <div class={["side", fate, { inherited }]} role="cell">
            <span class="number" aria-hidden="true">{own?.number}</span>
            <span class="sign">{inherited ? "" : SIGNS[fate]}</span>
            <span class="text" style:--indent="{indentOf(own)}ch">
              {#each own?.words ?? [] as { text, differs }, index (index)}{#if !differs}<CommandText
                    {text}
                  />{:else if side}<ins>
                    {text}
                  </ins>{:else}<del>{text}</del>{/if}{/each}
            </span>
          </div>
        {/each}
      {:else}
        <div class="gap" role="cell" aria-label={t("compare.lines_left_out")}>⋯</div>
      {/if}
    </div>
  {/each}
</div>
{#if shown < lines.length}<div class="cell"><More bind:shown total={lines.length} /></div>{/if}

<style>
  .pair {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
  }
  .side {
    display: grid;
    grid-template-columns: 4ch 2ch minmax(0, 1fr);
    padding-right: var(--s2);
  }
  .side + .side {
    border-left: 1px solid var(--line);
  }
  .number,
  .sign {
    color: var(--muted);
    text-align: end;
    user-select: none;
  }
  .sign {
    text-align: center;
  }
  .text {
    padding-left: var(--indent);
    text-indent: calc(-1 * var(--indent));
    tab-size: 2;
    white-space: pre-wrap;
  }
  .blank,
  .gap {
    background: var(--ground);
  }
  .gap {
    color: var(--muted);
    text-align: center;
  }
  .added {
    background: var(--good-soft);
  }
  .removed {
    background: var(--bad-soft);
  }
  .inherited {
    background: none;
    color: var(--muted);
  }
  ins {
    color: var(--good);
    font-weight: 700;
  }
  del {
    color: var(--bad);
    font-weight: 700;
  }
</style>
