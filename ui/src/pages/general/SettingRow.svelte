<!-- One setting in the layer being edited: its words, where its value comes from, its control, and Reset. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Area, Layer, Source } from "#/bindings";
  import Problems from "#/components/Problems.svelte";
  import { app } from "#/lib/app.svelte";
  import { save } from "#/lib/changes.svelte";
  import { layerName, sourceName, t } from "#/lib/words.svelte";

  interface Props {
    key: string;
    label: string;
    help?: string;
    area: Area;
    source: Source;
    /** The layer being edited has the key. */
    isSet: boolean;
    overriddenBy?: Layer | null;
    /** It cannot be set in this layer. */
    isLocked?: boolean;
    /** The control goes under the words, not beside them. */
    isBroad?: boolean;
    children: Snippet;
  }

  const { key, label, help, area, source, isSet, overriddenBy, isLocked, isBroad, children }: Props =
    $props();
  const isLit = $derived(
    app.spotlight !== undefined && (key === app.spotlight || key.startsWith(`${app.spotlight}.`)),
  );
  const isInherited = $derived(app.layers.some((layer) => layer === source));

  function light(row: HTMLElement): void {
    if (!isLit || row.previousElementSibling?.classList.contains("lit")) return;
    row.scrollIntoView({ block: "center" });
    row.querySelector<HTMLElement>(".control :is([aria-pressed=true], input, select)")?.focus();
    if (!row.contains(document.activeElement)) row.querySelector<HTMLElement>(".control button")?.focus();
  }
</script>

<div class={["cell setting", { lit: isLit }]} data-key={key} {@attach light}>
  <div class={["main", { broad: isBroad }]}>
    <div class="words">
      <strong>{label}</strong>
      {#if help}<p class="muted">{help}</p>{/if}
      <div class="line wrap small origin">
        <code>{key}</code>
        {#if isSet}
          <span class="tag accent">{t("general.set_here")}</span>
          <button
            type="button"
            class="link"
            aria-label={t("general.reset_named", { name: label })}
            onclick={() => save({ of: "setting", do: "unset", key, layer: app.layer })}
          >
            {t("general.reset")}
          </button>
        {:else}
          <span class="tag">
            {isInherited ? t("general.inherited", { layer: sourceName(source) }) : sourceName(source)}
          </span>
        {/if}
        {#if isLocked}<button type="button" class="link" onclick={() => (app.layer = "global")}>
            {t("general.global_only")}
          </button>{/if}
        {#if overriddenBy}<span class="tag warn">
            {t("general.overridden_by", { layer: layerName(overriddenBy) })}
          </span>{/if}
      </div>
    </div>
    <div class="control">{@render children()}</div>
  </div>
  <Problems {area} subject={key} />
</div>

<style>
  .setting {
    padding-block: var(--s3);
  }
  .lit {
    box-shadow: inset 3px 0 var(--accent-fill);
  }
  .main {
    display: flex;
    flex-wrap: wrap;
    gap: var(--s2) var(--s6);
    align-items: center;
  }
  .words {
    flex: 1 1 180px;
    min-width: 0;
  }
  .origin {
    margin-top: var(--s1);
    row-gap: 2px;
  }
  code {
    font-size: 11px;
  }
  .control {
    display: flex;
    max-width: 100%;
  }
  .broad .control {
    display: block;
    width: 100%;
    margin-top: var(--s1);
  }
</style>
