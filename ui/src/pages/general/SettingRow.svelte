<!-- One setting in the layer being edited: its words, its control, and a mark with Reset if it was changed. -->
<script lang="ts">
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import type { Snippet } from "svelte";
  import type { Area, Placement } from "#/bindings";
  import Problems from "#/components/Problems.svelte";
  import { app } from "#/lib/app.svelte";
  import { save } from "#/lib/changes.svelte";
  import { layerName, showsDetails, sourceName, t } from "#/lib/words.svelte";
  import LayerLink from "./LayerLink.svelte";

  interface Props {
    key: string;
    label: string;
    help?: string;
    area: Area;
    placement: Placement;
    /** Fermi does nothing with it. */
    isIdle?: boolean;
    /** It cannot be set in this layer. */
    isLocked?: boolean;
    /** The control goes under the words, not beside them. */
    isBroad?: boolean;
    children: Snippet;
  }

  const { key, label, help, area, placement, isIdle, isLocked, isBroad, children }: Props = $props();
  const { source, is_set, outranked } = $derived(placement);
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
      <div class="line wrap title">
        <strong>{label}</strong>
        {#if isIdle}<span class="tag">{t("general.no_effect")}</span>{/if}
        {#if is_set}
          <span class="tag accent">{t("general.changed")}</span>
          <button
            type="button"
            class="link reset"
            aria-label={t("general.reset_named", { name: label })}
            onclick={() => save({ of: "setting", do: "unset", key, layer: app.layer })}
          >
            {t("general.reset")}
          </button>
        {/if}
      </div>
      {#if help}<p class="muted">{help}</p>{/if}
      {#if isLocked}<p class="small">{t("general.everywhere")} <LayerLink layer="global" /></p>{/if}
      {#if showsDetails()}
        <div class="line wrap small origin">
          <code>{key}</code>
          {#if !is_set}
            <span class="tag">
              {isInherited ? t("general.inherited", { layer: sourceName(source) }) : sourceName(source)}
            </span>
          {/if}
        </div>
      {/if}
    </div>
    <div class="control">{@render children()}</div>
  </div>
  {#if outranked}
    <div class="note warn outranked">
      <TriangleAlert size={15} />
      <p>
        {t("general.outranked", { layer: layerName(outranked.by), value: outranked.value })}
        <LayerLink layer={outranked.by} />
      </p>
    </div>
  {/if}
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
  .title {
    row-gap: 0;
  }
  .reset {
    font-size: 12px;
  }
  .outranked {
    margin-top: var(--s2);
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
    margin-left: auto;
  }
  .broad .control {
    display: block;
    width: 100%;
    margin-top: var(--s1);
  }
</style>
