<!-- Chooses the model for `default_model`, a tier or a pin, among those that can be used now. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import type { Layer, Model } from "#/bindings";
  import Picker, { type Option } from "#/components/Picker.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { save } from "#/lib/changes.svelte";
  import { say, t } from "#/lib/words.svelte";

  interface Props {
    key: string;
    layer: Layer;
    name: string;
    shown: string;
    label: string;
    /** Looks like a link, not a button. */
    plain?: boolean;
  }

  const { key, layer, name, shown, label, plain }: Props = $props();
  /** A provider with more models than this goes last, so that it does not push the others out of view. */
  const LONG = 40;
  let open = $state.raw<{ anchor: HTMLElement; options: Option[] }>();

  function shortSize(tokens: number): string {
    if (tokens >= 1e6) return `${Number((tokens / 1e6).toFixed(1))}M`;
    // 32,768 is known as 32K, and 128,000 as 128K.
    const isBinary = tokens % 1024 === 0 && tokens % 1000 !== 0;
    return `${Math.round(tokens / (isBinary ? 1024 : 1000))}K`;
  }

  function facts({ context, images }: Model): string {
    const size = context && shortSize(context);
    return [size && t("models.context", { size }), images && t("models.images")].filter(Boolean).join(" · ");
  }

  async function show(anchor: HTMLElement): Promise<void> {
    const { usable, lists } = await call("models", { layer });
    const groups = usable.map(([group, models]) => {
      const option = (model: Model): Option => ({
        group,
        label: model.label,
        keywords: model.name,
        aside: facts(model),
        current: model.name === name,
        choose: () => save({ of: "model", do: "pick", key, layer, name: model.name, level: null }),
      });
      const barred = lists.find((list) => list.name === group)?.barred ?? [];
      return [
        ...models.map(option),
        ...barred.map(({ model, reason }) => ({
          ...option(model),
          aside: "",
          detail: say(reason),
          disabled: true,
        })),
      ];
    });
    const options = groups
      .toSorted((one, other) => Number(one.length > LONG) - Number(other.length > LONG))
      .flat();
    open = {
      anchor,
      options: [
        ...options,
        { label: t("models.connect_more"), group: t("page.providers"), choose: () => app.go("providers") },
      ],
    };
  }
</script>

<button
  type="button"
  class={plain ? "link" : "button"}
  aria-haspopup="listbox"
  aria-label="{label}: {shown}"
  onclick={(event) => show(event.currentTarget)}
>
  <span class="clip">{shown}</span><ChevronDown size={14} />
</button>
{#if open}<Picker
    label={t("models.find")}
    anchor={open.anchor}
    options={open.options}
    onclose={() => (open = undefined)}
  />{/if}

<style>
  button {
    max-width: 100%;
  }
  .button {
    justify-content: space-between;
    width: 212px;
    padding-right: var(--s2);
    font-weight: 400;
  }
</style>
