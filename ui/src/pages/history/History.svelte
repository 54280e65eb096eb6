<script lang="ts">
  import Dialog from "#/components/Dialog.svelte";
  import Empty from "#/components/Empty.svelte";
  import More from "#/components/More.svelte";
  import Page from "#/components/Page.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { undo } from "#/lib/changes.svelte";
  import { live } from "#/lib/loading.svelte";
  import { say, short, t, when } from "#/lib/words.svelte";

  const view = live(() => call("history", {}));
  const entries = $derived(view.value ?? []);
  let shown = $state(20);
  let asksToClear = $state(false);

  async function clear(): Promise<boolean> {
    await call("clear_history", {});
    await app.refresh();
    return true;
  }
</script>

<Page {view}>
  {#snippet actions()}
    {#if entries.length}<button type="button" class="button" onclick={() => (asksToClear = true)}>
        {t("history.clear")}
      </button>{/if}
  {/snippet}
  {#if entries.length}
    <ol class="card">
      {#each entries.slice(0, shown) as { id, time, summary, files, outside, undone, lost, is_newer } (id)}
        <li class="row">
          <time class="small">{when(time)}</time>
          <div class="grow">
            <p class={{ muted: undone }}>
              {say(summary)}
              {#if outside}<span class="tag">{t("history.outside")}</span>{/if}
              {#if undone}<span class="tag">{t("history.undone")}</span>{/if}
            </p>
            {#if lost}<p class="warn">{t("problem.lost_in_save", { lost })}</p>{/if}
            <p class="small clip">{files.map(short).join(", ")}</p>
          </div>
          {#if is_newer}
            <span class="small">{t("history.newer")}</span>
          {:else}
            <button
              type="button"
              class="quiet"
              onclick={() => (app.overlay = { kind: "change", entry: id, title: say(summary) })}
            >
              {t("word.view_change")}
            </button>
            <button
              type="button"
              class="button"
              title={t("history.restore_hint")}
              disabled={undone}
              onclick={() => undo(id)}
            >
              {t("history.restore")}
            </button>{/if}
        </li>
      {/each}
    </ol>
    <More bind:shown total={entries.length} />
  {:else}
    <Empty title={t("history.empty")} hint={t("history.empty_hint")} />
  {/if}
</Page>

{#if asksToClear}
  <Dialog
    title={t("history.clear_title")}
    size="narrow"
    action={t("history.clear")}
    dangerous
    onclose={() => (asksToClear = false)}
    onsubmit={clear}
  >
    <p>{t("history.clear_hint")}</p>
  </Dialog>
{/if}

<style>
  time {
    flex: none;
    width: 104px;
  }
</style>
