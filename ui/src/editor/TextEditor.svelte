<script lang="ts">
  import { onMount } from "svelte";
  import type { Problem } from "#/bindings";
  import type { Editor, Syntax } from "./codemirror";

  interface Props {
    text: string;
    label: string;
    syntax: Syntax;
    hint?: string;
    readonly?: boolean;
    problems?: Problem[];
    /** Puts the cursor on this line. */
    line?: number;
    height?: string;
  }

  let {
    text = $bindable(),
    label,
    syntax,
    hint = "",
    readonly = false,
    problems = [],
    line,
    height = "240px",
  }: Props = $props();
  let host: HTMLElement;
  let editor = $state.raw<Editor>();

  onMount(() => {
    void import("./codemirror").then(({ Editor }) => {
      if (host?.isConnected)
        editor = new Editor(host, {
          text,
          label,
          hint,
          syntax,
          readonly,
          onchange: (typed) => (text = typed),
        });
    });
    return () => editor?.destroy();
  });

  $effect(() => editor?.show(text));
  $effect(() => editor?.mark(problems));
  $effect(() => {
    if (line) editor?.goTo(line);
  });
</script>

<div bind:this={host} style:height></div>

<style>
  div {
    overflow: hidden;
    border: 1px solid var(--edge);
    border-radius: var(--radius);
    background: var(--surface);
  }
  div:focus-within {
    outline: 2px solid var(--accent);
    outline-offset: -1px;
  }
  div :global {
    .cm-editor.cm-editor {
      height: 100%;
      outline: none;
    }
    .cm-editor .cm-scroller {
      font: var(--small) / 1.6 var(--mono);
    }
    .cm-editor .cm-content {
      padding: var(--s2) var(--s1);
      outline: none;
      caret-color: var(--text);
    }
    .cm-editor .cm-gutters.cm-gutters {
      border: 0;
      background: var(--ground);
      color: var(--muted);
    }
    .cm-editor .cm-placeholder {
      color: var(--muted);
    }
    .cm-editor .cm-tooltip {
      border-color: var(--edge);
      background: var(--raised);
    }
  }
</style>
