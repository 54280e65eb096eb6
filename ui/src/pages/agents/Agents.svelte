<script lang="ts">
  import type { AgentForm, Found, ListedAgent } from "#/bindings";
  import AddButton from "#/components/AddButton.svelte";
  import FoundList from "#/components/FoundList.svelte";
  import type { MenuItem } from "#/components/Menu.svelte";
  import Page from "#/components/Page.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { reporting } from "#/lib/changes.svelte";
  import { drafts, type Place } from "#/lib/drafts.svelte";
  import { definitions, folderActions } from "#/lib/folders";
  import { live } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";
  import AgentDialog from "./AgentDialog.svelte";
  import Prompts from "./Prompts.svelte";

  type Item = Found<ListedAgent>;
  const view = live(() => call("agents", {}));
  const layers = $derived(app.layers.filter((layer) => view.value?.layers.includes(layer)));
  let open = $state.raw<{ stored: AgentForm; item?: Item; copyOf?: Item; place?: Place }>();

  async function show(item: Item, asCopy = item.layer === "bundled"): Promise<void> {
    const stored = (await reporting(call("agent", { id: item.file.id })))?.form;
    if (stored)
      open = asCopy
        ? { stored: { ...stored, agent: { ...stored.agent, name: `my-${item.name}` } }, copyOf: item }
        : { stored, item };
  }

  // A draft of an agent that has since gone can be saved as a new one.
  drafts.onResume(
    () => view.value,
    (place, { agents: rows, blank }) => {
      const agents = rows.flatMap(definitions);
      const item = agents.find(({ file }) => file.path === place.path);
      const copyOf = agents.find(({ layer, name }) => `${layer}/${name}` === place.copyOf);
      if (item) void show(item);
      else open = { stored: blank, copyOf, place };
    },
  );

  const itemActions = (item: Item): MenuItem[] => [
    ...(item.layer === "bundled" ? [] : [{ label: t("word.edit"), run: () => show(item) }]),
    { label: t("agents.copy"), run: () => show(item, true) },
    { label: t("agents.pin"), run: () => app.go("models", item.details.model_setting) },
    ...folderActions("agents", item, layers),
  ];

  const summary = ({ details }: Item): string => (details.about ? say(details.about) : details.description);
</script>

<Page {view}>
  {#snippet actions()}<AddButton
      label={t("agents.new")}
      onclick={() => (open = view.value && { stored: view.value.blank })}
    />{/snippet}
  <FoundList area="agents" items={view.value?.agents ?? []} {summary} actions={itemActions} onopen={show} />
  <Prompts prompts={view.value?.prompts ?? []} />
</Page>

{#if open && view.value}<AgentDialog
    {...open}
    choices={view.value.choices}
    starters={view.value.starters}
    onclose={() => (open = undefined)}
  />{/if}
