<!-- A draft whose file can no longer be opened. Its text can still be taken out. -->
<script lang="ts">
  import Dialog from "#/components/Dialog.svelte";
  import Note from "#/components/Note.svelte";
  import { copy } from "#/lib/changes.svelte";
  import { fileName, short, t } from "#/lib/words.svelte";
  import TextEditor from "./TextEditor.svelte";

  const { path, text, onclose }: { path: string; text: string; onclose: () => void } = $props();
</script>

<Dialog
  title={fileName(path)}
  subtitle={short(path)}
  action={t("word.copy")}
  {onclose}
  onsubmit={() => copy(text).then(() => true)}
>
  <Note tone="warn">{t("unsaved.stranded")}</Note>
  <TextEditor {text} label={t("editor.mine")} syntax="plain" readonly height="40vh" />
</Dialog>
