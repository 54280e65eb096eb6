<script lang="ts">
  import type { Project } from "#/bindings";
  import Dialog from "#/components/Dialog.svelte";
  import Empty from "#/components/Empty.svelte";
  import Note from "#/components/Note.svelte";
  import { call } from "#/lib/api";
  import { say, t } from "#/lib/words.svelte";
  import DifferenceList from "./DifferenceList.svelte";
  import { polled } from "./polled.svelte";

  const { first, second, onclose }: { first: Project; second: Project; onclose: () => void } = $props();
  const pair: [string, string] = $derived([first.id, second.id]);
  const view = polled(() => call("differences", { pair }));
</script>

<Dialog title={t("compare.two_title")} size="wide" {onclose}>
  <div aria-busy={!view.value && !view.error}>
    {#if view.error}
      <Note tone="bad">{say(view.error)}</Note>
    {:else if view.value?.rows.length}
      <DifferenceList listing={view.value} names={[first.name, second.name]} {pair} />
    {:else if view.value}
      <Empty title={say(view.value.summary)} />
    {/if}
  </div>
</Dialog>
