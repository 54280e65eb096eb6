<script lang="ts">
  import { t } from "#/lib/words.svelte";
  import { Editing } from "./editing.svelte";

  interface Props {
    label: string;
    value: string;
    onbegin: () => void;
    onchange: (value: string) => Promise<void>;
  }

  const { label, value, onbegin, onchange }: Props = $props();
  const colour = new Editing(
    () => value,
    () => ({ onbegin, onchange }),
  );
  const swatch = $derived(/^#[0-9a-f]{6}$/i.test(colour.value) ? colour.value : "#8b8e98");
</script>

<div class="line">
  <input
    type="color"
    aria-label={t("general.pick_colour")}
    bind:value={() => swatch, (picked) => (colour.value = picked)}
    onchange={colour.commit}
  />
  <input
    type="text"
    class="mono"
    aria-label={label}
    placeholder={t("word.not_set")}
    bind:value={colour.value}
    onchange={colour.commit}
  />
</div>

<style>
  div [type="color"] {
    width: var(--control);
    padding: 3px;
    cursor: pointer;
  }
  input::-webkit-color-swatch-wrapper {
    padding: 0;
  }
  input::-webkit-color-swatch {
    border: 0;
    border-radius: 3px;
  }
  div [type="text"] {
    width: 92px;
  }
</style>
