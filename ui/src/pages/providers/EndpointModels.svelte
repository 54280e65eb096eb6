<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import X from "@lucide/svelte/icons/x";
  import type { EndpointModel } from "#/bindings";
  import Check from "#/components/Check.svelte";
  import Field from "#/components/Field.svelte";
  import Picker from "#/components/Picker.svelte";
  import { t } from "#/lib/words.svelte";

  interface Props {
    models: EndpointModel[];
    /** What the server lists. */
    found: EndpointModel[] | undefined;
    ondiscover: () => void;
  }

  let { models = $bindable(), found, ondiscover }: Props = $props();
  const BLANK: EndpointModel = {
    id: "",
    context_length: 128000,
    max_output_tokens: null,
    multimodal: false,
    thinking_levels: [],
    web_search: false,
  };
  const unused = $derived(found?.filter(({ id }) => !models.some((model) => model.id === id)) ?? []);
  let anchor = $state<HTMLElement>();
  const add = (model: EndpointModel): number => models.push(structuredClone(model));
  const whole = (typed: number | null): number | null =>
    typed === null ? null : Math.max(0, Math.round(typed));
</script>

<Field label={t("providers.models")} hint={models.length ? t("providers.models_hint") : undefined} group>
  {#if models.length}
    <ul class="card">
      {#each models as model, index (model)}
        <li>
          <Field label={t("providers.model_id")}><input class="mono" bind:value={model.id} /></Field>
          <Field label={t("providers.context")}>
            <input
              type="number"
              bind:value={() => model.context_length, (typed) => (model.context_length = whole(typed))}
            />
          </Field>
          <Field label={t("providers.output")}>
            <input
              type="number"
              placeholder={t("word.automatic")}
              bind:value={() => model.max_output_tokens, (typed) => (model.max_output_tokens = whole(typed))}
            />
          </Field>
          <button
            type="button"
            class="quiet"
            aria-label={t("word.remove_named", { name: model.id })}
            onclick={() => models.splice(index, 1)}
          >
            <X size={14} />
          </button>
          <div class="line wrap options">
            <Check bind:checked={model.multimodal} label={t("models.images")} />
            <Check
              bind:checked={
                () => model.thinking_levels.length > 0,
                (on) => (model.thinking_levels = on ? ["off", "on"] : [])
              }
              label={t("providers.thinks")}
            />
            <Check bind:checked={model.web_search} label={t("providers.searches")} />
          </div>
        </li>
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
    <button type="button" class="link" onclick={() => add(BLANK)}>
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
  li {
    display: grid;
    grid-template-columns: 1fr 112px 112px auto;
    gap: var(--s1) var(--s2);
    align-items: end;
    padding: var(--s2) var(--s2) var(--s2) var(--s3);
    font-size: var(--small);
  }
  .options {
    grid-column: 1 / -1;
    column-gap: var(--s4);
  }
</style>
