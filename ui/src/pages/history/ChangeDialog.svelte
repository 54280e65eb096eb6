<script lang="ts">
  import Dialog from "#/components/Dialog.svelte";
  import Diff from "#/components/Diff.svelte";
  import Note from "#/components/Note.svelte";
  import { call } from "#/lib/api";
  import { derivedJob } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";

  const { entry, title, onclose }: { entry: string; title: string; onclose: () => void } = $props();
  const diffs = derivedJob(() => call("history_diff", { id: entry }));
</script>

<Dialog {title} subtitle={t("history.lines_hint")} {onclose}>
  {#if diffs.error}<Note tone="bad">{say(diffs.error)}</Note>{:else}<Diff diffs={diffs.value ?? []} />{/if}
</Dialog>
