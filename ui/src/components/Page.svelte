<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Text } from "#/bindings";
  import { app } from "#/lib/app.svelte";
  import { say, short, showsDetails, t } from "#/lib/words.svelte";
  import Note from "./Note.svelte";

  interface Props {
    /** What the page shows, while that is being fetched. */
    view?: { value: unknown; error: Text | undefined };
    broad?: boolean;
    actions?: Snippet;
    children: Snippet;
  }

  const { view, broad, actions, children }: Props = $props();
  const IN_SETTINGS = ["models", "general", "mcp", "skills", "permissions"];
  const isReady = $derived(!view || view.value !== undefined);
</script>

<div class={["page", { broad }]} aria-busy={!isReady && !view?.error} data-page={app.page}>
  <div>
    <div class="line wrap">
      <h1 class="grow" tabindex="-1">{t(`page.${app.page}`)}</h1>
      {#if isReady}{@render actions?.()}{/if}
    </div>
    <p class="muted purpose">{t(`page.${app.page}.purpose`)}</p>
    {#if app.lacksChosenLayer}<p class="small purpose">{t("frame.no_private_layer")}</p>{/if}
    {#if showsDetails() && app.file && IN_SETTINGS.includes(app.page)}
      {const { file } = $derived(app.file)}
      <button type="button" class="link mono" title={t("word.open_file")} onclick={() => app.edit(file)}>
        {short(file.path)}
      </button>
    {/if}
  </div>
  {#if view?.error}<Note tone="bad">{say(view.error)}</Note>{:else if isReady}{@render children()}{/if}
</div>

<style>
  .page {
    display: flex;
    flex-direction: column;
    gap: var(--s5);
    max-width: 880px;
    margin: 0 auto;
    padding: var(--s6) var(--s6) 96px;
  }
  .broad {
    max-width: 1280px;
  }
  h1 {
    min-width: max-content;
  }
  .purpose {
    margin-top: 2px;
  }
</style>
