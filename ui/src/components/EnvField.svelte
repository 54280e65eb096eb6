<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import X from "@lucide/svelte/icons/x";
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
</script>

<Field label={t("form.env")} {hint} group>
  {#each rows as row, index (row)}
    <div class="line">
      <input
        class="mono"
        aria-label={t("form.env_name")}
        placeholder={t("form.env_name")}
        bind:value={row.name}
      />
      <FieldInput label={t("form.env_value")} placeholder={t("form.env_value")} bind:field={row.value} />
      <button
        type="button"
        class="quiet"
        aria-label={t("word.remove_named", { name: row.name })}
        onclick={() => rows.splice(index, 1)}
      >
        <X size={14} />
      </button>
    </div>
  {/each}
  <div>
    <button type="button" class="link" onclick={() => rows.push({ name: "", value: "" })}>
      <Plus size={14} />{t("form.add_variable")}
    </button>
  </div>
</Field>
