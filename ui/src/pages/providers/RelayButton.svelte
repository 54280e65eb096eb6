<!-- The way in for someone who was given an address and a key. -->
<script lang="ts">
  import { t } from "#/lib/words.svelte";

  let isOpen = $state(false);
</script>

<button type="button" class="way" onclick={() => (isOpen = true)}>
  <strong>{t("relay.choice")}</strong>
  <span class="small">{t("relay.choice_hint")}</span>
</button>
{#if isOpen}
  {#await import("./RelayDialog.svelte") then { default: RelayDialog }}
    <RelayDialog onclose={() => (isOpen = false)} />
  {/await}
{/if}
