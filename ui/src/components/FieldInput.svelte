<!-- Edits a value that may hold a secret. The core keeps the secret for as long as the value is not retyped. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Field } from "#/bindings";
  import { shown } from "#/lib/fields";
  import { t } from "#/lib/words.svelte";

  let {
    field = $bindable(),
    label,
    placeholder,
  }: { field: Field; label?: string; placeholder: string } = $props();
  const was = untrack(() => field);
  /** Nothing of it can be edited, so typing starts afresh. */
  const isAllSecret = typeof was !== "string" && /^‹[^›]*›$/.test(was.shown);
  const untouched = isAllSecret ? "" : shown(was);
</script>

<input
  class="mono"
  aria-label={label}
  placeholder={isAllSecret ? t("form.kept", { shown: shown(was) }) : placeholder}
  bind:value={
    () => (typeof field === "string" ? field : untouched),
    (typed) => (field = typed === untouched ? was : typed)
  }
/>
