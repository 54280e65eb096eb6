<script lang="ts">
  import { t } from "#/lib/words.svelte";
  import CellValue from "./CellValue.svelte";

  const STATES = ["used", "overridden", "same_as_below", "ignored"] as const;
</script>

<div class="line wrap small">
  {#each STATES as state (state)}<CellValue {state} words={t(`state.${state}`)} />{/each}
  <span class="hint">{t("compare.legend")}</span>
</div>

<style>
  .hint {
    margin-left: auto;
  }
</style>
