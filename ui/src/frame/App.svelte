<script lang="ts">
  import { onMount } from "svelte";
  import type { Notice } from "#/bindings";
  import { call, subscribe } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { feedback, reporting } from "#/lib/changes.svelte";
  import { drafts } from "#/lib/drafts.svelte";
  import Overview from "#/pages/overview/Overview.svelte";
  import { enterPage, keepFocus } from "./focus";
  import Sidebar from "./Sidebar.svelte";
  import TopBar from "./TopBar.svelte";

  // All that the first frame does not show is loaded after it.
  let later = $state.raw<typeof import("./later")>();
  const Page = $derived(app.page === "overview" ? undefined : later?.PAGES[app.page]);

  function onNotice(notice: Notice): void {
    if (notice.notice !== "dropped") void app.refresh();
    else if (app.onDrop) app.onDrop(notice.file);
    else if (notice.is_folder) void reporting(app.openProject(notice.file.id));
    else feedback.toast = { message: { key: "frame.drop_hint", args: {} } };
  }

  async function finishStarting(): Promise<void> {
    // An editor that opened before the drafts arrived would write over its own.
    [later] = await Promise.all([import("./later"), drafts.load()]);
    await subscribe(onNotice);
    await call("ask_login_shell", {});
    await app.refresh();
  }

  onMount(() => void requestAnimationFrame(() => setTimeout(finishStarting, 50)));

  function onkeydown(event: KeyboardEvent): void {
    if (
      event.key.toLowerCase() !== "k" ||
      !(event.metaKey || event.ctrlKey) ||
      document.querySelector("dialog")
    )
      return;
    event.preventDefault();
    app.overlay = { kind: "search" };
  }

  /** The web view's own menu offers Back and Reload, which mean nothing here. */
  function oncontextmenu(event: MouseEvent): void {
    const isText =
      (event.target as Element).closest("input, textarea, [contenteditable]") || getSelection()?.toString();
    if (!isText) event.preventDefault();
  }
</script>

<svelte:window {onkeydown} {oncontextmenu} />

<div class="app" data-shell={app.frame.shell} {@attach keepFocus}>
  <Sidebar />
  <TopBar />
  {#key `${app.page} ${app.projectId}`}
    <main tabindex="-1" {@attach enterPage}>
      {#if later}<later.DraftsBar />{/if}
      {#if app.page === "overview"}<Overview />{:else}<Page />{/if}
    </main>
  {/key}
</div>
{#if feedback.working}<div class="working if-slow" aria-busy="true"></div>{/if}
{#if later}<later.Overlays />{/if}

<style>
  .app {
    display: grid;
    grid-template: auto minmax(0, 1fr) / 196px minmax(0, 1fr);
    height: 100%;
  }
  main {
    position: relative;
    /* The bar's room is always kept, so pages line up. */
    overflow: auto scroll;
    /* What takes the focus stays clear of the toast. */
    scroll-padding-bottom: 80px;
  }
  /* An element of its own, since a mark on the page would restyle all of it. */
  .working {
    position: fixed;
    inset: 0 0 auto;
    height: 3px;
    background: var(--accent-fill);
  }
</style>
