<script lang="ts">
  import { copy } from "#/lib/changes.svelte";
  import { t } from "#/lib/words.svelte";

  const { text }: { text: string } = $props();
</script>

<div class="line output">
  <code class="grow">{text}</code>
  <button type="button" class="link" onclick={() => copy(text)}>{t("word.copy")}</button>
</div>
