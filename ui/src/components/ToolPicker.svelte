<!-- Tools are picked by their plain names, since Fermi compares the real ones letter for letter. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import Plus from "@lucide/svelte/icons/plus";
  import X from "@lucide/svelte/icons/x";
  import { call } from "#/lib/api";
  import { live } from "#/lib/loading.svelte";
  import { say, showsDetails, t } from "#/lib/words.svelte";
  import Field from "./Field.svelte";
  import Picker, { type Option } from "./Picker.svelte";

  interface Props {
    names: string[];
    label: string;
    hint?: string;
    /** A pick takes the place of the last. */
    single?: boolean;
  }

  let { names = $bindable(), label, hint, single }: Props = $props();
  const choices = live(() => call("tool_choices", {}));
  const tools = $derived(choices.value?.tools ?? []);
  const untested = $derived(choices.value?.untested ?? []);
  let opener = $state<HTMLElement>();
  let isOpen = $state(false);

  /** A name that the list lacks is shown as it is stored. */
  function shown(name: string): string {
    const tool = tools.find((tool) => tool.name === name);
    return tool ? say(tool.label) : name;
  }

  function remove(name: string): void {
    names = names.filter((other) => other !== name);
    opener?.focus();
  }

  function pick(name: string): void {
    if (single) names = [name];
    else if (names.includes(name)) remove(name);
    else names = [...names, name];
  }

  const options: Option[] = $derived([
    ...tools.map(({ name, label, server }) => ({
      label: say(label),
      aside: showsDetails() ? name : undefined,
      keywords: name,
      group: server ?? t("toolpicker.own"),
      current: names.includes(name),
      choose: () => pick(name),
    })),
    ...untested.map((server) => ({
      label: server,
      detail: t("toolpicker.test_first"),
      group: t("toolpicker.untested"),
      disabled: true,
      choose: () => {},
    })),
  ]);
</script>

<Field {label} {hint} group>
  <div class="line wrap">
    {#each single ? [] : new Set(names) as name (name)}
      <span class="chip" data-tool={name}>
        <span class="clip">{shown(name)}</span>
        <button
          type="button"
          class="quiet"
          aria-label={t("toolpicker.remove", { name: shown(name) })}
          onclick={() => remove(name)}
        >
          <X size={13} />
        </button>
      </span>
    {/each}
    <button
      type="button"
      class={["button", { single }]}
      aria-haspopup="listbox"
      bind:this={opener}
      onclick={() => (isOpen = true)}
    >
      {#if single}
        <span class="grow clip">{names[0] ? shown(names[0]) : t("toolpicker.choose")}</span>
        <ChevronDown size={14} />
      {:else}
        <Plus size={14} />{t("toolpicker.add")}
      {/if}
    </button>
  </div>
</Field>

{#if isOpen && choices.value}
  <Picker label={t("toolpicker.search")} {options} anchor={opener} onclose={() => (isOpen = false)} />
{/if}

<style>
  .chip {
    display: inline-flex;
    align-items: center;
    max-width: 100%;
    padding-left: 10px;
    border-radius: var(--radius);
    background: var(--accent-soft);
  }
  .single {
    width: 100%;
    padding: 0 var(--s2);
    font-weight: 400;
  }
</style>
