<script lang="ts">
  import Code from "@lucide/svelte/icons/code";
  import Segmented from "#/components/Segmented.svelte";
  import { app } from "#/lib/app.svelte";
  import { reporting } from "#/lib/changes.svelte";
  import { setAppearance, showsDetails, t } from "#/lib/words.svelte";
  import ProjectPicker from "./ProjectPicker.svelte";

  const LAYERS = ["global", "private", "project"] as const;
  const options = $derived(
    LAYERS.filter((layer) => app.layers.includes(layer)).map((value) => ({
      value,
      label: t(`frame.layer.${value}`),
      disabled: !app.pageLayers.includes(value),
    })),
  );
</script>

<header class="line">
  <ProjectPicker />
  {#if app.pageLayers.length && options.length > 1}
    <span class="muted label">{t("frame.applies_to")}</span>
    <Segmented
      label={t("frame.applies_to")}
      {options}
      value={app.layer}
      onchange={(layer) => (app.layer = layer)}
    />
  {/if}
  <button
    type="button"
    class="quiet"
    role="switch"
    aria-checked={showsDetails()}
    aria-label={t("frame.details")}
    title={t("frame.details_hint")}
    onclick={() => reporting(setAppearance({ details: !showsDetails() }))}
  >
    <Code size={15} /><span class="label">{t("frame.details")}</span>
  </button>
</header>

<style>
  header {
    height: 48px;
    padding: 0 var(--s4) 0 var(--s6);
    border-bottom: 1px solid var(--line);
  }
  .muted {
    flex: none;
    margin-left: var(--s2);
  }
  .quiet {
    margin-left: auto;
  }
  .quiet[aria-checked="true"],
  .quiet[aria-checked="true"]:hover {
    background: var(--accent-soft);
    color: var(--accent);
  }
  @media (width < 1060px) {
    .label {
      display: none;
    }
  }
</style>
