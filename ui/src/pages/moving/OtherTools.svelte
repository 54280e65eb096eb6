<!-- A button for each tool that was found. -->
<script lang="ts">
  import type { FoundTool } from "#/bindings";
  import { app } from "#/lib/app.svelte";
  import { t } from "#/lib/words.svelte";

  const { tools }: { tools: FoundTool[] } = $props();
</script>

<div class="columns">
  {#each tools as { tool, name, is_found } (tool)}
    <button
      type="button"
      class="way"
      disabled={!is_found}
      onclick={() => (app.overlay = { kind: "checklist", name, source: { from: "tool", tool } })}
    >
      <strong>{name}</strong>
      <span class="small">{t(is_found ? `bring.tool.${tool}` : "bring.not_found")}</span>
    </button>
  {/each}
</div>
