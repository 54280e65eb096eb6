<!-- A list of names, typed with commas or spaces between them. -->
<script lang="ts">
  import Field from "./Field.svelte";

  let { label, hint, names = $bindable() }: { label: string; hint?: string; names: string[] } = $props();
  const typed = names.join(", ");
</script>

<Field {label} {hint}>
  <input
    class="mono"
    value={typed}
    oninput={(event) => (names = event.currentTarget.value.split(/[\s,，、]+/).filter(Boolean))}
  />
</Field>
