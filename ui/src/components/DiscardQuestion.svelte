<script lang="ts">
  import { t } from "#/lib/words.svelte";
  import Modal from "./Modal.svelte";

  interface Props {
    why?: string;
    keep?: string;
    onkeep: () => void;
    ondiscard: () => void;
  }

  const { why, keep, onkeep, ondiscard }: Props = $props();
</script>

<Modal label={t("unsaved.question")} onclose={onkeep}>
  <div class="stack question">
    <h2>{t("unsaved.question")}</h2>
    <p class="muted">{why ?? t("unsaved.question_hint")}</p>
    <div class="line">
      <button type="button" class="button" data-focus onclick={onkeep}>
        {keep ?? t("unsaved.keep_editing")}
      </button>
      <button type="button" class="button danger" onclick={ondiscard}>{t("unsaved.discard")}</button>
    </div>
  </div>
</Modal>

<style>
  .question {
    gap: var(--s1);
    width: 380px;
    padding: var(--s5);
  }
  h2 {
    font-size: 15px;
  }
  .line {
    justify-content: end;
    margin-top: var(--s4);
  }
</style>
