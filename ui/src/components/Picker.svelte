<!-- A searchable list to choose from, for projects, models and the search over everything. -->
<script lang="ts" module>
  export interface Option {
    label: string;
    detail?: string;
    aside?: string;
    group?: string;
    /** More words to find it by. */
    keywords?: string;
    current?: boolean;
    /** It shows whatever is typed. */
    pinned?: boolean;
    /** It can be read, and not chosen. Its `detail` says why. */
    disabled?: boolean;
    choose: () => unknown;
  }
</script>

<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import Search from "@lucide/svelte/icons/search";
  import { tick, type Snippet } from "svelte";
  import { isComposing } from "#/lib/forms.svelte";
  import { matcher, t } from "#/lib/words.svelte";
  import Modal from "./Modal.svelte";

  interface Props {
    label: string;
    options: Option[];
    anchor?: HTMLElement;
    onclose: () => void;
    /** Drawn before each label. */
    picture?: Snippet<[Option]>;
  }

  const { label, options, anchor, onclose, picture }: Props = $props();
  const id = $props.id();
  const MOST_SHOWN = 80;
  let query = $state("");
  const found = $derived.by(() => {
    const matches = matcher(query);
    const hits = options.filter((option) =>
      matches(option.label, option.detail ?? "", option.group ?? "", option.keywords ?? ""),
    );
    if (!query) return hits;
    const named = hits.filter((option) => option.group || matches(option.label));
    return [...new Set([...named, ...hits, ...options.filter((option) => option.pinned)])];
  });
  const shown = $derived(found.slice(0, MOST_SHOWN));
  let active = $derived(Math.max(0, query ? 0 : shown.findIndex((option) => option.current)));

  $effect(() => document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" }));

  async function choose(option: Option | undefined): Promise<void> {
    if (!option || option.disabled) return;
    onclose();
    await tick();
    option.choose();
  }

  function onkeydown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || isComposing(event)) return;
    event.preventDefault();
    if (step) active = (active + step + shown.length) % shown.length;
    else void choose(shown[active]);
  }
</script>

<Modal {label} {anchor} {onclose} size={anchor ? "fit" : "search"}>
  <div class={["search line", { broad: !anchor }]}>
    <Search size={15} />
    <input
      role="combobox"
      aria-label={label}
      aria-expanded="true"
      aria-controls={id}
      aria-activedescendant={shown.length ? `${id}-${active}` : undefined}
      placeholder={label}
      spellcheck="false"
      bind:value={query}
      {onkeydown}
    />
  </div>
  <div {id} class="options" role="listbox" aria-label={label} tabindex="-1">
    {#each shown as option, index (option)}
      {#if option.group && option.group !== shown[index - 1]?.group}<p class="small group" aria-hidden="true">
          {option.group}
        </p>{/if}
      <button
        type="button"
        id="{id}-{index}"
        class="line"
        role="option"
        tabindex="-1"
        aria-selected={index === active}
        aria-disabled={option.disabled}
        onmousemove={() => (active = index)}
        onclick={() => choose(option)}
      >
        {@render picture?.(option)}
        <span class="grow">
          <span class="clip">{option.label}</span>
          {#if option.detail}<span class="small clip">{option.detail}</span>{/if}
        </span>
        {#if option.aside}<span class="small aside">{option.aside}</span>{/if}
        <span class="mark">
          {#if option.current}<Check size={14} />{/if}
        </span>
      </button>
    {/each}
  </div>
  {#if found.length === 0 || found.length > MOST_SHOWN}
    <p class="small more">
      {found.length ? t("word.type_for_more", { count: found.length - MOST_SHOWN }) : t("word.no_matches")}
    </p>
  {/if}
</Modal>

<style>
  .search {
    width: 400px;
    padding: 6px var(--s3);
    border-bottom: 1px solid var(--line);
    color: var(--muted);
  }
  .broad {
    width: 560px;
  }
  .search input[role] {
    padding: 0;
    border: 0;
    outline: none;
    color: var(--text);
  }
  .options {
    width: 0;
    min-width: 100%;
    max-height: 340px;
    padding: var(--s1);
    overflow: auto;
  }
  button {
    width: 100%;
    padding: 5px var(--s2);
    border-radius: var(--radius);
  }
  [aria-selected="true"] {
    background: var(--accent-soft);
  }
  [aria-disabled="true"] {
    color: var(--muted);
    cursor: default;
  }
  .clip {
    display: block;
  }
  .aside,
  .mark {
    flex: none;
    min-width: 14px;
  }
  .mark {
    display: flex;
    color: var(--accent);
  }
  .group {
    padding: var(--s2) var(--s2) 2px;
    font-weight: 600;
  }
  .more {
    padding: var(--s1) var(--s3) var(--s3);
  }
</style>
