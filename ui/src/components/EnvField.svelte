<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import X from "@lucide/svelte/icons/x";
  import { tick } from "svelte";
  import type { Field as Value } from "#/bindings";
  import { t } from "#/lib/words.svelte";
  import Field from "./Field.svelte";
  import FieldInput from "./FieldInput.svelte";

  let { env = $bindable(), hint }: { env: Record<string, Value>; hint: string } = $props();
  const rows = $state(Object.entries(env).map(([name, value]) => ({ name, value })));

  $effect(() => {
    env = Object.fromEntries(
      rows.filter((row) => row.name || row.value).map((row) => [row.name.trim(), row.value]),
    );
  });

  const nameFields = $state<(HTMLElement | null)[]>([]);
  let adder = $state<HTMLElement>();

  async function add(): Promise<void> {
    rows.push({ name: "", value: "" });
    await tick();
    nameFields[rows.length - 1]?.focus();
  }

  function remove(index: number): void {
    rows.splice(index, 1);
    adder?.focus();
  }
</script>

<Field label={t("form.env")} {hint} group>
  {#each rows as row, index (row)}
    <div class="line">
      <input
        class="mono"
        aria-label={t("form.env_name")}
        placeholder={t("form.env_name")}
        bind:this={nameFields[index]}
        bind:value={row.name}
      />
      <FieldInput label={t("form.env_value")} placeholder={t("form.env_value")} bind:field={row.value} />
      <button
        type="button"
        class="quiet"
        aria-label={t("word.remove_named", { name: row.name })}
        onclick={() => remove(index)}
      >
        <X size={14} />
      </button>
    </div>
  {/each}
  <div>
    <button type="button" class="link" bind:this={adder} onclick={add}>
      <Plus size={14} />{t("form.add_variable")}
    </button>
  </div>
</Field>
