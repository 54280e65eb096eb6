<script lang="ts">
  import PencilLine from "@lucide/svelte/icons/pencil-line";
  import Search from "@lucide/svelte/icons/search";
  import { app } from "#/lib/app.svelte";
  import { drafts } from "#/lib/drafts.svelte";
  import { t } from "#/lib/words.svelte";
  import { NAVIGATION } from "./navigation";

  const shortcut = navigator.userAgent.includes("Mac") ? "⌘K" : "Ctrl K";
  const pressing = $derived(app.frame.problems.filter((problem) => problem.severity !== "note"));
</script>

<nav aria-label={t("frame.pages")}>
  <button type="button" class="search line" onclick={() => (app.overlay = { kind: "search" })}>
    <Search size={14} /><span class="grow">{t("word.search")}</span><kbd>{shortcut}</kbd>
  </button>
  {#each NAVIGATION as { name, pages }, index (index)}
    {#if name}<p id="pages-{name}" class="small">{t(`frame.group.${name}`)}</p>{/if}
    <ul aria-labelledby={name && `pages-${name}`}>
      {#each pages as { page, icon: Icon } (page)}
        {const problems = $derived(
          pressing.filter((problem) => page === "overview" || problem.area === page),
        )}
        <li>
          <button
            type="button"
            class="line"
            data-go={page}
            aria-current={app.page === page ? "page" : undefined}
            onclick={() => app.go(page)}
          >
            <Icon size={16} />
            <span class="grow clip">{t(`page.${page}`)}</span>
            {#if drafts.on(page).length}
              <span class="draft" role="img" aria-label={t("unsaved.mark")} title={t("unsaved.mark")}>
                <PencilLine size={14} />
              </span>
            {/if}
            {#if problems.length}
              <span
                class="tag {problems[0]?.severity === 'error' ? 'bad' : 'warn'}"
                role="img"
                aria-label={t("word.problem_count", { count: problems.length })}
              >
                {problems.length > 99 ? "99+" : problems.length}
              </span>
            {/if}
          </button>
        </li>
      {/each}
    </ul>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    flex-direction: column;
    grid-row: span 2;
    --entry: 30px;
    --gap: 14px;
    padding: 10px;
    overflow: auto;
    border-right: 1px solid var(--line);
    background: var(--sidebar);
  }
  @media (height < 680px) {
    nav {
      --entry: 26px;
      --gap: 7px;
    }
  }
  p {
    margin: var(--gap) var(--s2) 0;
    font-weight: 500;
    line-height: 20px;
  }
  .search + ul,
  ul:last-child {
    padding-top: var(--gap);
  }
  ul:last-child {
    margin-top: auto;
  }
  button {
    flex: none;
    gap: 10px;
    width: 100%;
    height: var(--entry);
    padding: 0 var(--s2);
    border-radius: var(--radius);
    outline-offset: -2px;
  }
  button :global(svg) {
    color: var(--muted);
  }
  .draft {
    display: flex;
  }
  :not([aria-current]) > .draft :global(svg) {
    color: var(--accent);
  }
  li button:hover {
    background: var(--hover);
  }
  li button[aria-current] {
    background: var(--accent-fill);
    color: #fff;
    font-weight: 500;
  }
  [aria-current] :global(svg) {
    color: inherit;
  }
  [aria-current]:focus-visible {
    outline-offset: 1px;
  }
  .search {
    height: var(--control);
    border: 1px solid var(--line);
    background: var(--surface);
    color: var(--muted);
  }
  kbd {
    font: inherit;
    font-size: var(--small);
  }
  .tag {
    border-radius: 9px;
  }
</style>
