<script lang="ts">
  import { copy } from "#/lib/changes.svelte";
  import { t } from "#/lib/words.svelte";
  import CommandText from "./CommandText.svelte";

  const { text }: { text: string } = $props();
</script>

<div class="line output">
  <div class="grow"><CommandText {text} /></div>
  <button type="button" class="link" onclick={() => copy(text)}>{t("word.copy")}</button>
</div>
