<script lang="ts">
  import type { Found, HookView, RecipeForm, RecipeKind } from "#/bindings";
  import AddButton from "#/components/AddButton.svelte";
  import AreaProblems from "#/components/AreaProblems.svelte";
  import Dialog from "#/components/Dialog.svelte";
  import FoundList from "#/components/FoundList.svelte";
  import type { MenuItem } from "#/components/Menu.svelte";
  import Page from "#/components/Page.svelte";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { save } from "#/lib/changes.svelte";
  import { folderActions } from "#/lib/folders";
  import { live } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";
  import HookDialog from "./HookDialog.svelte";
  import RecipeDialog from "./RecipeDialog.svelte";
  import Recipes from "./Recipes.svelte";

  type Item = Found<HookView>;
  const view = live(() => call("hooks", {}));
  const [items = [], events = []] = $derived(view.value ?? []);
  let open = $state.raw<"choice" | { item?: Item; recipe?: RecipeForm | null }>();
  const close = (): void => (open = undefined);
  const show = (item: Item): void => void (open = { item, recipe: item.details.recipe });

  /** A name that any layer has would replace that hook, so the one offered is new. */
  function start(kind: RecipeKind): void {
    const usual = t(`recipe.${kind}.name`);
    let name = usual;
    for (let count = 2; items.some((item) => item.name === name); count++) name = `${usual} ${count}`;
    open = { recipe: { name, kind, text: kind === "notify" ? t("recipe.notify.example") : "" } };
  }

  const itemActions = (item: Item): MenuItem[] => [
    { label: t("hooks.edit_or_try"), run: () => show(item) },
    ...folderActions("hooks", item),
  ];
</script>

{#snippet ownScript()}
  <button type="button" class="link" onclick={() => (open = {})}>{t("recipe.own")}</button>
{/snippet}

<Page {view}>
  {#snippet actions()}<AddButton label={t("hooks.new")} onclick={() => (open = "choice")} />{/snippet}
  {#if items.length === 0}
    <AreaProblems area="hooks" subjects={[]} />
    <Section title={t("hooks.empty")} hint={t("hooks.empty_hint")}>
      <Recipes onchoose={start} />
      <div>{@render ownScript()}</div>
    </Section>
  {:else}
    <FoundList
      area="hooks"
      {items}
      summary={(item) => say(item.details.summary)}
      actions={itemActions}
      onopen={show}
      onswitch={(item, layer, on) => save({ of: "hook", do: "switch", id: item.file.id, layer, on })}
    >
      {#snippet tags({ details: { form, recipe } })}
        {const event = $derived(events.find(({ name }) => name === form.event))}
        {#if event && !recipe}<span class="small clip">{say(event.label)}</span>{/if}
      {/snippet}
    </FoundList>
  {/if}
</Page>

{#if open === "choice"}
  <Dialog title={t("hooks.new")} subtitle={t("hooks.start")} onclose={close} tools={ownScript}>
    <Recipes onchoose={start} />
  </Dialog>
{:else if open?.recipe}
  <RecipeDialog item={open.item} recipe={open.recipe} onclose={close} />
{:else if open}
  <HookDialog item={open.item} {events} onclose={close} />
{/if}
