<!-- One model in a provider's form. -->
<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { untrack } from "svelte";
  import type { EndpointModel } from "#/bindings";
  import Check from "#/components/Check.svelte";
  import Field from "#/components/Field.svelte";
  import { call } from "#/lib/api";
  import { derivedJob } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";

  interface Props {
    model: EndpointModel;
    /** A blank context is measured on saving. */
    isLocal: boolean;
    onremove: () => void;
  }

  let { model = $bindable(), isLocal, onremove }: Props = $props();
  const known = derivedJob(() => call("known_model", { id: model.id }));
  const blankContext = untrack(() => model.context_length);
  /** A row that was added by hand takes the catalogue's size, until the user types one. */
  let followsCatalogue = $state(untrack(() => !model.id && !isLocal));
  const whole = (typed: number | null): number | null =>
    typed === null ? null : Math.max(0, Math.round(typed));

  $effect(() => {
    if (followsCatalogue) model.context_length = known.value?.context_length ?? blankContext;
  });
</script>

<li>
  <Field label={t("providers.model_id")}><input class="mono" bind:value={model.id} /></Field>
  <Field label={t("providers.context")}>
    <input
      type="number"
      placeholder={isLocal ? t("word.automatic") : undefined}
      bind:value={
        () => model.context_length,
        (typed) => ([followsCatalogue, model.context_length] = [false, whole(typed)])
      }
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
    onclick={onremove}
  >
    <X size={14} />
  </button>
  <div class="line wrap options">
    <Check bind:checked={model.multimodal} label={t("models.images")} />
    {#if known.value?.thinking_levels.length}
      <label class="check" title={t("providers.always_thinks")}>
        <input type="checkbox" checked disabled />{t("providers.thinks")}
      </label>
    {:else}
      <Check
        bind:checked={
          () => model.thinking_levels.length > 0, (on) => (model.thinking_levels = on ? ["off", "on"] : [])
        }
        label={t("providers.thinks")}
      />
    {/if}
    <Check bind:checked={model.web_search} label={t("providers.searches")} />
  </div>
</li>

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
