<!-- All that the toast has no room for. -->
<script lang="ts">
  import type { Outcome } from "#/bindings";
  import Dialog from "#/components/Dialog.svelte";
  import Diff from "#/components/Diff.svelte";
  import Fold from "#/components/Fold.svelte";
  import Note from "#/components/Note.svelte";
  import { call } from "#/lib/api";
  import { derivedJob } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";
  import Sentences from "./Sentences.svelte";

  const { outcome, onclose }: { outcome: Outcome; onclose: () => void } = $props();
  const { summary, results, notes, files, entry } = $derived(outcome);
  const diffs = derivedJob(async () => (entry ? call("history_diff", { id: entry }) : []));
</script>

<Dialog title={say(summary)} {onclose}>
  <Sentences all={results} />
  {#if notes.length}<Note><Sentences all={notes} /></Note>{/if}
  <Fold label={t("question.files", { count: files.length })}>
    {#if diffs.error}<Note tone="bad">{say(diffs.error)}</Note>{:else}<Diff diffs={diffs.value ?? []} />{/if}
  </Fold>
</Dialog>
