<!-- Takes the value of a variable that a server lacks. It goes to the user's own `.env`. -->
<script lang="ts">
  import { call } from "#/lib/api";
  import { perform, reporting } from "#/lib/changes.svelte";
  import { t } from "#/lib/words.svelte";
  import KeyInput from "#/pages/providers/KeyInput.svelte";

  const { name, label }: { name: string; label: string } = $props();
  let value = $state("");

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    void reporting(perform((consent) => call("supply_variable", { name, value, consent })));
  }
</script>

<form class="line" {onsubmit}>
  <KeyInput bind:pasted={value} {label} placeholder={t("needs.paste")} />
  <button class="button" disabled={!value.trim()}>{t("word.save")}</button>
</form>

<style>
  form {
    flex: 0 1 240px;
  }
</style>
