<script lang="ts">
  import type { ChangedPlace, EntryView } from "#/bindings";
  import { app } from "#/lib/app.svelte";
  import { undo } from "#/lib/changes.svelte";
  import { layerName, say, short, showsDetails, t, wording } from "#/lib/words.svelte";

  const { entry }: { entry: EntryView } = $props();
  const { id, time, title, subject, files, outside, undoes, undone, lost, is_newer } = $derived(entry);
  const MOST_PLACES = 2;

  const list = (names: string[]): string => names.join(wording().language === "en" ? ", " : "、");
  const placeName = ({ layer, project }: ChangedPlace): string =>
    project ? t("history.in_project", { project, layer: layerName(layer) }) : layerName(layer);
  const about = $derived.by(() => {
    const { kinds = [], places = [] } = subject ?? {};
    return [
      list(kinds.map((kind) => t(`history.kind.${kind}`))),
      places.length > MOST_PLACES
        ? t("history.many_places", { count: places.length })
        : list(places.map(placeName)),
      new Date(time).toLocaleTimeString(wording().language, { timeStyle: "short", hourCycle: "h23" }),
    ].filter(Boolean);
  });
</script>

<li class="row">
  <div class="grow">
    <p class={{ muted: undone }} id="change-{id}">
      {say(title)}
      {#if outside}<span class="tag">{t("history.outside")}</span>{/if}
    </p>
    <p class="small">{about.join(" · ")}</p>
    {#if lost}<p class="warn">{t("problem.lost_in_save", { lost })}</p>{/if}
    {#if showsDetails()}<p class="small clip">{files.map(short).join(", ")}</p>{/if}
  </div>
  {#if is_newer}
    <span class="small">{t("history.newer")}</span>
  {:else}
    <button
      type="button"
      class="quiet"
      aria-describedby="change-{id}"
      onclick={() => (app.overlay = { kind: "change", entry: id, title: say(title) })}
    >
      {t("history.view")}
    </button>
    <!-- It stays once it is pressed, so that the keyboard keeps its place. -->
    <button
      type="button"
      class="button action"
      aria-describedby="change-{id}"
      aria-disabled={undone}
      onclick={() => undone || undo(id)}
    >
      {t(undone ? "history.undone" : undoes && title.key !== "did.redid" ? "history.redo" : "history.undo")}
    </button>
  {/if}
</li>

<style>
  .action {
    min-width: 11.5em;
  }
  .button.action[aria-disabled="true"] {
    border-color: transparent;
    background: none;
    color: var(--muted);
    cursor: default;
  }
</style>
