<script lang="ts" module>
  export interface MenuItem {
    label: string;
    run: () => unknown;
    dangerous?: boolean;
  }
</script>

<script lang="ts">
  import Ellipsis from "@lucide/svelte/icons/ellipsis";
  import { tick } from "svelte";
  import { t } from "#/lib/words.svelte";
  import MenuItems from "./MenuItems.svelte";
  import Modal from "./Modal.svelte";

  const { name, items }: { name: string; items: () => MenuItem[] } = $props();
  const label = $derived(t("word.actions_for", { name }));
  let anchor = $state<HTMLElement>();

  async function choose(item: MenuItem): Promise<void> {
    anchor = undefined;
    await tick();
    item.run();
  }
</script>

<button
  type="button"
  class="quiet"
  aria-label={label}
  aria-haspopup="menu"
  onclick={(event) => (anchor = event.currentTarget)}
>
  <Ellipsis size={16} />
</button>
{#if anchor}
  <Modal {label} {anchor} onclose={() => (anchor = undefined)}>
    <MenuItems {label} items={items()} onchoose={choose} />
  </Modal>
{/if}
