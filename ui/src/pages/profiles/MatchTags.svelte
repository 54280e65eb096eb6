<!-- The profiles that one place matches. -->
<script lang="ts">
  import type { ProfileMatch } from "#/bindings";
  import { t } from "#/lib/words.svelte";

  const { matches }: { matches: ProfileMatch[] } = $props();
</script>

{#each matches as { id, name, without } (id)}
  {const words = $derived(without ? t("profiles.without", { name, parts: without }) : name)}
  <span class={["tag clip", { accent: !without }]} title={words}>{words}</span>
{:else}
  <span class="small" aria-hidden="true">–</span>
  <span class="for-readers">{t("profiles.none_matches")}</span>
{/each}

<style>
  .tag {
    display: block;
    flex: 0 1 auto;
    max-width: min(260px, 100%);
  }
</style>
