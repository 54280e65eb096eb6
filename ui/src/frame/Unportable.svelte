<!-- What a change brings into a project's files that will not work for others, with the portable forms. -->
<script lang="ts">
  import Users from "@lucide/svelte/icons/users";
  import type { Unportable } from "#/bindings";
  import { say, t } from "#/lib/words.svelte";

  const { found, onportable }: { found: Unportable[]; onportable: () => void } = $props();
  const MOST_SHOWN = 50;
</script>

{#if found.length}
  <section class="card" aria-labelledby="unportable">
    <div class="row">
      <Users size={15} />
      <h3 id="unportable" class="grow">{t("team.title")}</h3>
      {#if found.some(({ portable }) => portable)}
        <button type="button" class="button" onclick={onportable}>{t("team.save_portable")}</button>
      {/if}
    </div>
    <ul class="cell stack">
      {#each found.slice(0, MOST_SHOWN) as { words, portable }, index (index)}
        <li>
          <p>{say(words)}</p>
          {#if portable}<p class="good">{t("team.portable")} <span class="mono">{portable}</span></p>{/if}
        </li>
      {/each}
      {#if found.length > MOST_SHOWN}<li>{t("word.and_more", { count: found.length - MOST_SHOWN })}</li>{/if}
    </ul>
  </section>
{/if}

<style>
  .row {
    gap: var(--s2);
    padding: var(--s2) var(--s3);
  }
  .cell {
    padding-inline: var(--s3);
  }
</style>
