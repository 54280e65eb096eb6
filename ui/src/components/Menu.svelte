<script lang="ts" module>
  export interface MenuItem {
    label: string;
    run: () => unknown;
    dangerous?: boolean;
  }
</script>

<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import Ellipsis from "@lucide/svelte/icons/ellipsis";
  import { tick } from "svelte";
  import { t } from "#/lib/words.svelte";
  import MenuItems from "./MenuItems.svelte";
  import Modal from "./Modal.svelte";

  /** With a `caption` it is a button that says so, in place of three dots. */
  const { name, caption, items }: { name: string; caption?: string; items: () => MenuItem[] } = $props();
  const label = $derived(caption ? `${caption} ${name}` : t("word.actions_for", { name }));
  let anchor = $state<HTMLElement>();

  async function choose(item: MenuItem): Promise<void> {
    anchor = undefined;
    await tick();
    item.run();
  }
</script>

<button
  type="button"
  class={caption ? "button" : "quiet"}
  aria-label={label}
  aria-haspopup="menu"
  onclick={(event) => (anchor = event.currentTarget)}
>
  {#if caption}{caption}<ChevronDown size={14} />{:else}<Ellipsis size={16} />{/if}
</button>
{#if anchor}
  <Modal {label} {anchor} onclose={() => (anchor = undefined)}>
    <MenuItems {label} items={items()} onchoose={choose} />
  </Modal>
{/if}
