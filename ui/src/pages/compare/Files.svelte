<!-- Two layers' settings files, line beside line. -->
<script lang="ts">
  import type { Layer } from "#/bindings";
  import Note from "#/components/Note.svelte";
  import Unopened from "#/editor/Unopened.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { live } from "#/lib/loading.svelte";
  import { layerName, say, short, t } from "#/lib/words.svelte";
  import AlignedText from "./AlignedText.svelte";

  const chosen = $state<(Layer | undefined)[]>([]);
  /** Ids, so that a yes for one project's file does not hold for the next. */
  let followed = $state.raw<string[]>([]);
  const all = $derived(app.frame.layers);
  const files = $derived.by(() => {
    const own = all.filter(({ layer }) => layer !== "global");
    const usual = [
      all.find(({ layer }) => layer === "global"),
      own.findLast((file) => file.exists) ?? own[0],
    ];
    return usual.flatMap((file, side) =>
      file ? (all.find(({ layer }) => layer === chosen[side]) ?? file) : [],
    );
  });
  const view = live(() => {
    const [left = "global", right = left] = files.map(({ layer }) => layer);
    return call("layer_texts", { layers: [left, right], followed });
  });
  const faultOf = (id: string): (typeof app.frame.problems)[number] | undefined =>
    app.frame.problems.find(({ file, message }) => file.id === id && message.key === "problem.syntax");
</script>

<div class="stack" aria-busy={!view.value && !view.error}>
  <div class="columns">
    {#each files as { layer, file, exists }, side (side)}
      {const fault = $derived(faultOf(file.id))}
      {const unopened = $derived(view.value?.unopened[side])}
      <div class="stack">
        <div class="line">
          {#if all.length > 1}
            <select
              class="grow"
              aria-label={t(side ? "compare.right_file" : "compare.left_file")}
              bind:value={() => layer, (picked) => (chosen[side] = picked)}
            >
              {#each all as other (other.layer)}<option value={other.layer}>
                  {layerName(other.layer)}
                </option>{/each}
            </select>
          {:else}
            <h2 class="grow">{layerName(layer)}</h2>
          {/if}
          <button
            type="button"
            class="button"
            aria-label={t("word.edit_named", { name: layerName(layer) })}
            onclick={() => app.edit(file, fault?.position?.line)}
          >
            {t("word.edit")}
          </button>
        </div>
        <p class="small clip" title={file.path}>{exists ? short(file.path) : t("compare.no_file")}</p>
        {#if fault}
          <Note tone="bad">{fault.position ? t("editor.at", fault.position) : ""} {say(fault.message)}</Note>
        {/if}
        {#if unopened}<Unopened error={unopened} onfollow={() => (followed = [...followed, file.id])} />{/if}
      </div>
    {/each}
  </div>
  {#if view.error}
    <Note tone="bad">{say(view.error)}</Note>
  {:else if view.value?.lines.length}
    <div class="card">
      <AlignedText
        lines={view.value.lines}
        names={files.map(({ layer }) => layerName(layer))}
        label={t("compare.text")}
        ofLayers
      />
    </div>
  {/if}
</div>

<style>
  .card {
    overflow: hidden;
  }
</style>
