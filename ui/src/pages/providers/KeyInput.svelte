<script lang="ts">
  import { untrack } from "svelte";
  import { isComposing } from "#/lib/forms.svelte";
  import { t } from "#/lib/words.svelte";

  let {
    pasted = $bindable(),
    placeholder = t("providers.paste_key"),
    label = t("providers.api_key"),
  }: { pasted: string; placeholder?: string; label?: string } = $props();
  let shown = $state(untrack(() => pasted));

  /** A one-line field would join pasted lines into a key that only looks whole, so the core gets them as they are. */
  function onpaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text/plain").trim() ?? "";
    if (!text.includes("\n")) return;
    event.preventDefault();
    [shown, pasted] = [text.replace(/\s+/g, " "), text];
  }

  $effect(() => {
    if (!pasted) shown = "";
  });
</script>

<input
  type="password"
  autocomplete="off"
  aria-label={label}
  {placeholder}
  bind:value={() => shown, (typed) => (shown = pasted = typed)}
  onkeydown={(event) => event.key === "Enter" && isComposing(event) && event.preventDefault()}
  {onpaste}
/>
