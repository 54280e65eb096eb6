<script lang="ts">
  import { call } from "#/lib/api";
  import { openAddress } from "#/lib/changes.svelte";
  import { derivedJob } from "#/lib/loading.svelte";

  const { text, label, height = "240px" }: { text: string; label: string; height?: string } = $props();
  const rendered = derivedJob(() => call("render_markdown", { text }));

  function onclick(event: MouseEvent): void {
    const link = (event.target as Element).closest("a");
    if (!link) return;
    event.preventDefault();
    openAddress(link.href);
  }
</script>

<!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_noninteractive_element_interactions, a11y_no_noninteractive_tabindex (it scrolls, and the clicks are its links') -->
<article aria-label={label} tabindex="0" style:height {onclick}>
  <!-- eslint-disable-next-line svelte/no-at-html-tags -- the core writes all HTML in the source as text -->
  {@html rendered.value?.html ?? ""}
</article>

<style>
  article {
    padding: var(--s3) var(--s4);
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
  }
  article :global {
    > * + * {
      margin-top: 10px;
    }
    h3 {
      font-size: 16px;
    }
    ul,
    ol {
      padding-left: var(--s5);
      list-style: revert;
    }
    a {
      color: var(--accent);
    }
    pre,
    blockquote {
      padding: var(--s2) var(--s3);
      border-radius: var(--radius);
      background: var(--sunken);
    }
    table {
      border-collapse: collapse;
    }
    th,
    td {
      padding: var(--s1) var(--s2);
      border: 1px solid var(--line);
    }
    hr {
      border: solid var(--line);
      border-width: 1px 0 0;
    }
  }
</style>
