<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import type { EndpointModel } from "#/bindings";
  import Field from "#/components/Field.svelte";
  import Picker from "#/components/Picker.svelte";
  import { t } from "#/lib/words.svelte";
  import EndpointModelRow from "./EndpointModelRow.svelte";

  interface Props {
    models: EndpointModel[];
    /** What the server lists. */
    found: EndpointModel[] | undefined;
    isLocal: boolean;
    ondiscover: () => void;
  }

  let { models = $bindable(), found, isLocal, ondiscover }: Props = $props();
  const BLANK: EndpointModel = {
    id: "",
    context_length: null,
    max_output_tokens: null,
    multimodal: false,
    thinking_levels: [],
    web_search: false,
  };
  const unused = $derived(found?.filter(({ id }) => !models.some((model) => model.id === id)) ?? []);
  let anchor = $state<HTMLElement>();
  const add = (model: EndpointModel): number => models.push(structuredClone(model));
</script>

<Field label={t("providers.models")} hint={models.length ? t("providers.models_hint") : undefined} group>
  {#if models.length}
    <ul class="card">
      {#each models as model, index (model)}
        <EndpointModelRow
          bind:model={models[index] as EndpointModel}
          {isLocal}
          onremove={() => models.splice(index, 1)}
        />
      {/each}
    </ul>
  {/if}
  <div class="line wrap options">
    <button type="button" class="button" onclick={ondiscover}>{t("providers.discover")}</button>
    {#if unused.length}
      <button type="button" class="link" onclick={(event) => (anchor = event.currentTarget)}>
        {t("providers.choose_found", { count: unused.length })}
      </button>
    {:else if found?.length === 0}
      <span class="muted">{t("providers.no_local_models")}</span>
    {/if}
    <button
      type="button"
      class="link"
      onclick={() => add({ ...BLANK, context_length: isLocal ? null : 128000 })}
    >
      <Plus size={14} />{t("providers.add_model")}
    </button>
  </div>
</Field>
{#if anchor}
  <Picker
    label={t("models.find")}
    {anchor}
    options={unused.map((model) => ({ label: model.id, choose: () => add(model) }))}
    onclose={() => (anchor = undefined)}
  />
{/if}

<style>
  .options {
    column-gap: var(--s4);
  }
</style>
