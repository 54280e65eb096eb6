<!-- What the user and another program both changed, side by side. -->
<script lang="ts">
  import Dialog from "#/components/Dialog.svelte";
  import { reporting } from "#/lib/changes.svelte";
  import { say, short, t } from "#/lib/words.svelte";
  import type { OpenDocument } from "./document.svelte";

  const { opened, onsaved }: { opened: OpenDocument; onsaved?: () => void } = $props();

  async function save(settled: string): Promise<boolean> {
    if (await opened.save(settled)) onsaved?.();
    return false;
  }
</script>

{#if opened.contest}
  {const { clashes, more, with_mine, with_theirs, with_both } = $derived(opened.contest)}
  <Dialog
    title={t("editor.both_changed")}
    subtitle={short(opened.file.path)}
    size="wide"
    action={t(with_both === null ? "merge.keep_mine" : "editor.keep_both")}
    onclose={() => (opened.contest = undefined)}
    onsubmit={() => save(with_both ?? with_mine)}
  >
    <p>{t(clashes[0]?.place.key === "merge.whole_file" ? "merge.hint_whole" : "merge.hint")}</p>
    {#each clashes as { place, mine, theirs }, index (index)}
      <section class="card">
        <h3>{say(place)}</h3>
        <div class="columns">
          {#each [{ label: t("editor.theirs"), words: theirs }, { label: t("editor.mine"), words: mine }] as { label, words } (label)}
            <div>
              <p class="small">{label}</p>
              {#if words}
                <p class="mono version">
                  {#each words as { text, differs }, at (at)}{#if differs}<mark>
                        {text}
                      </mark>{:else}{text}{/if}{/each}
                </p>
              {:else}
                <p class="muted">{t("merge.removed")}</p>
              {/if}
            </div>
          {/each}
        </div>
      </section>
    {/each}
    {#if more}<p class="small">{t("word.and_more", { count: more })}</p>{/if}
    {#snippet tools()}
      <button type="button" class="button" onclick={() => reporting(save(with_theirs))}>
        {t("merge.keep_theirs")}
      </button>
      {#if with_both !== null}
        <button type="button" class="button" onclick={() => reporting(save(with_mine))}>
          {t("merge.keep_mine")}
        </button>
      {/if}
    {/snippet}
  </Dialog>
{/if}

<style>
  .card {
    overflow: hidden;
  }
  h3 {
    margin: 0;
    padding: var(--s1) var(--s3);
    background: var(--ground);
    font-size: inherit;
    font-weight: 500;
  }
  .columns {
    padding: var(--s2) var(--s3);
  }
  .version {
    white-space: pre-wrap;
  }
  mark {
    border-radius: 2px;
    background: var(--warn-soft);
    color: inherit;
    font-weight: 600;
    text-decoration: underline;
    text-underline-offset: 3px;
  }
</style>
