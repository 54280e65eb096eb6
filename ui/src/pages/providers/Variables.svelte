<!-- The rest of ~/.fermi/.env: tokens for MCP servers and the like. -->
<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import type { Variable } from "#/bindings";
  import Dialog from "#/components/Dialog.svelte";
  import Field from "#/components/Field.svelte";
  import Fold from "#/components/Fold.svelte";
  import Menu from "#/components/Menu.svelte";
  import More from "#/components/More.svelte";
  import { call } from "#/lib/api";
  import { reporting, save, submit } from "#/lib/changes.svelte";
  import { live } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";
  import { dots } from "./words";

  const { variables }: { variables: Variable[] } = $props();
  let form = $state<{ name: string; value: string; isNew: boolean }>();
  let showsValue = $state(false);
  let revealedName = $state<string>();
  const revealed = live(async () => {
    const name = revealedName;
    return name === undefined ? undefined : { name, value: await call("reveal_variable", { name }) };
  });
  let shown = $state(8);

  async function change(name: string): Promise<void> {
    showsValue = revealedName === name;
    form = { name, value: (await call("reveal_variable", { name })) ?? "", isNew: false };
  }
</script>

<Fold label={t("variables.title")}>
  <div class="line">
    <p class="grow small">{t("variables.hint")}</p>
    <button type="button" class="button" onclick={() => (form = { name: "", value: "", isNew: true })}>
      <Plus size={14} />{t("form.add_variable")}
    </button>
  </div>
  {#if variables.length}
    <ul class="card">
      {#each variables.slice(0, shown) as { name, ending } (name)}
        {const isRevealed = $derived(revealed.value?.name === name)}
        <li class="row" data-name={name}>
          <span class="mono grow">{name}</span>
          <span class="mono muted grow">{isRevealed ? revealed.value?.value : dots(ending)}</span>
          <button type="button" class="quiet" onclick={() => (revealedName = isRevealed ? undefined : name)}>
            {t(isRevealed ? "word.hide" : "word.show")}
          </button>
          <Menu
            {name}
            items={() => [
              { label: t("variables.change"), run: () => reporting(change(name)) },
              {
                label: t("word.remove"),
                dangerous: true,
                run: () => save({ of: "variable", do: "remove", name }),
              },
            ]}
          />
        </li>
      {/each}
    </ul>
    <More bind:shown total={variables.length} eager={false} />
  {/if}
</Fold>

{#if form}
  {const { name, value, isNew } = $derived(form)}
  <Dialog
    title={t(form.isNew ? "form.add_variable" : "variables.change")}
    size="narrow"
    disabled={!name || !value}
    onclose={() => (form = undefined)}
    onsubmit={() => submit({ of: "variable", do: isNew ? "add" : "set", name, value })}
  >
    <Field label={t("form.name")}>
      <input class="mono" placeholder="GITHUB_TOKEN" disabled={!form.isNew} bind:value={form.name} />
    </Field>
    <Field label={t("form.env_value")} group>
      <div class="line">
        <input
          class="mono"
          type={isNew || showsValue ? "text" : "password"}
          aria-label={t("form.env_value")}
          bind:value={form.value}
        />
        {#if !isNew}<button type="button" class="button" onclick={() => (showsValue = !showsValue)}>
            {t(showsValue ? "word.hide" : "word.show")}
          </button>{/if}
      </div>
    </Field>
  </Dialog>
{/if}

<style>
  li {
    padding-block: var(--s1);
    padding-right: var(--s2);
  }
</style>
