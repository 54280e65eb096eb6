<script lang="ts">
  import type { Found, HookView } from "#/bindings";
  import AddButton from "#/components/AddButton.svelte";
  import FoundList from "#/components/FoundList.svelte";
  import type { MenuItem } from "#/components/Menu.svelte";
  import Page from "#/components/Page.svelte";
  import { call } from "#/lib/api";
  import { save } from "#/lib/changes.svelte";
  import { folderActions } from "#/lib/folders";
  import { live } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";
  import HookDialog from "./HookDialog.svelte";

  type Item = Found<HookView>;
  const view = live(() => call("hooks", {}));
  const [items = [], events = []] = $derived(view.value ?? []);
  let open = $state.raw<{ item?: Item }>();

  const itemActions = (item: Item): MenuItem[] => [
    { label: t("hooks.edit_or_try"), run: () => (open = { item }) },
    ...folderActions("hooks", item),
  ];
</script>

{#snippet add()}<AddButton label={t("hooks.new")} onclick={() => (open = {})} />{/snippet}

<Page {view} actions={add}>
  <FoundList
    area="hooks"
    {items}
    monospaced
    summary={(item) => item.details.command_line}
    actions={itemActions}
    onopen={(item) => (open = { item })}
    onswitch={(item, layer, on) => save({ of: "hook", do: "switch", id: item.file.id, layer, on })}
    empty={add}
  >
    {#snippet tags({ details: { form } })}
      {const event = $derived(events.find(({ name }) => name === form.event))}
      {#if event}<span class="small clip">{say(event.label)}</span>{/if}
    {/snippet}
  </FoundList>
</Page>

{#if open}<HookDialog item={open.item} {events} onclose={() => (open = undefined)} />{/if}
