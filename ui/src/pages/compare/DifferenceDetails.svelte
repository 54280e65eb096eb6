<!-- What a row opens to: fields side by side, or the files that differ. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Details, ItemKind } from "#/bindings";
  import CommandText from "#/components/CommandText.svelte";
  import Note from "#/components/Note.svelte";
  import { call } from "#/lib/api";
  import { live } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";
  import AlignedText from "./AlignedText.svelte";
  import { polled } from "./polled.svelte";

  interface Props {
    kind: ItemKind;
    name: string;
    names: [string, string];
    pair?: [string, string];
  }

  const { kind, name, names, pair }: Props = $props();
  const load = (): Promise<Details> => call("difference_details", { pair: pair ?? null, kind, name });
  const view = untrack(() => pair) ? polled(load) : live(load);
</script>

<div class="stack details" aria-busy={!view.value && !view.error}>
  {#if view.error}
    <Note tone="bad">{say(view.error)}</Note>
  {:else if view.value}
    {const { fields, files, files_left_out } = $derived(view.value)}
    {#if fields.length}
      <table class="card" aria-label={name}>
        <colgroup><col style:width="22%" /><col style:width="39%" /><col /></colgroup>
        <thead>
          <tr>
            <td></td>
            {#each names as side, index (index)}<th scope="col">{side}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each fields as { label, sides, differs }, index (index)}
            <tr class={{ muted: !differs }}>
              <th scope="row">
                {say(label)}
                <span class={differs ? "tag accent" : "for-readers"}>
                  {t(differs ? "compare.differs" : "compare.same")}
                </span>
              </th>
              {#each sides as side, index (index)}
                <td class={{ muted: !side }}>
                  {#if side?.key === "word.verbatim"}<CommandText text={say(side)} />{:else}{side
                      ? say(side)
                      : t("compare.absent")}{/if}
                </td>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
    {/if}
    {#each files as file (file.name)}
      <div class="card">
        <p class="mono file">{file.name}</p>
        {#if file.withheld}
          <p class="cell muted">{say(file.withheld)}</p>
        {:else}
          <AlignedText lines={file.lines} {names} label={file.name} />
        {/if}
      </div>
    {/each}
    {#if files_left_out}<p class="small">{t("word.and_more", { count: files_left_out })}</p>{/if}
  {/if}
</div>

<style>
  .details {
    padding: var(--s1) var(--s3) var(--s3);
  }
  table.card > * {
    border-top: 0;
  }
  thead {
    background: var(--ground);
    color: var(--muted);
  }
  .card {
    overflow: hidden;
    border-radius: var(--radius);
  }
  table {
    width: 100%;
    border-spacing: 0;
    font-size: var(--small);
    table-layout: fixed;
  }
  th,
  td {
    padding: 6px var(--s2);
    font-weight: 400;
    text-align: start;
    vertical-align: baseline;
  }
  tbody tr > * {
    border-top: 1px solid var(--line);
  }
  .file {
    padding: var(--s1) var(--s2);
    background: var(--ground);
  }
</style>
