<!-- A set of common rules: its switch, and one click away, exactly what it covers and misses. -->
<script lang="ts">
  import Info from "@lucide/svelte/icons/info";
  import type { RuleSetView } from "#/bindings";
  import Switch from "#/components/Switch.svelte";
  import { app } from "#/lib/app.svelte";
  import { save } from "#/lib/changes.svelte";
  import { layerName, say, showsDetails, t } from "#/lib/words.svelte";
  import LayerLink from "../general/LayerLink.svelte";

  const { view }: { view: RuleSetView } = $props();
  const { set, commands, tools, elsewhere, is_here, is_on, is_skipped } = $derived(view);
  const title = $derived(say(view.title));
  let isOpen = $derived(showsDetails());
</script>

<li class="cell stack" data-set={set}>
  <div class="line">
    <div class="grow">
      <div class="line wrap">
        <strong>{title}</strong>
        {#if is_skipped}<span class="tag warn">{t("ruleset.skipped")}</span>{/if}
      </div>
      <p class="muted">{t(`ruleset.${set}.help`)}</p>
      {#if elsewhere}
        <p class="small">
          {t(is_here ? "ruleset.also_in" : "ruleset.on_in", { layer: layerName(elsewhere) })}
          <LayerLink layer={elsewhere} />
        </p>
      {/if}
    </div>
    <button
      type="button"
      class="quiet"
      title={t("ruleset.covers")}
      aria-label={t("ruleset.covers_named", { name: title })}
      aria-expanded={isOpen}
      onclick={() => (isOpen = !isOpen)}
    >
      <Info size={16} />
    </button>
    <Switch
      label={title}
      on={is_on}
      disabled={is_on && !is_here}
      onchange={(on) => save({ of: "rule", do: "switch_set", layer: app.layer, set, on })}
    />
  </div>
  {#if isOpen}
    <ul class="line wrap" aria-label={t("ruleset.covers")}>
      {#each tools as tool (tool.key)}<li class="tag">{say(tool)}</li>{/each}
      {#each commands as command (command)}<li class="tag mono">{command}</li>{/each}
    </ul>
    <p class="small">{t(`ruleset.${set}.misses`)}</p>
  {/if}
</li>

<style>
  ul {
    gap: var(--s1);
  }
</style>
