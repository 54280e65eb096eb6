<!-- Why Fermi has not opened yet: what the folder would make it do, or that there is no terminal. -->
<script lang="ts">
  import CopyLine from "#/components/CopyLine.svelte";
  import Dialog from "#/components/Dialog.svelte";
  import Note from "#/components/Note.svelte";
  import type { Overlay } from "#/lib/app.svelte";
  import { say, short, t } from "#/lib/words.svelte";
  import CapabilityGroup from "../overview/CapabilityGroup.svelte";
  import { tryOpening } from "./opening";

  const { overlay, onclose }: { overlay: Extract<Overlay, { kind: "opening" }>; onclose: () => void } =
    $props();
  const { opening, folder, opened } = $derived(overlay);
</script>

{#if opened.result === "asks"}
  <Dialog
    title={t("open.question")}
    subtitle={short(opened.folder)}
    action={t("open.agree")}
    onsubmit={() => tryOpening(opening, folder, opened.question)}
    {onclose}
  >
    <Note tone="warn">{t("open.question_hint")}</Note>
    <ul class="card">
      {#each opened.capabilities as group (group.area ?? "start")}
        <!-- The pages are about the open project, which this folder may not be. -->
        <CapabilityGroup {group} isLinked={false} />
      {/each}
    </ul>
  </Dialog>
{:else}
  <Dialog title={t("open.failed")} {onclose}>
    <div class="stack">
      <p>{say(opened.cause)}</p>
      <p>{t("open.by_hand")}</p>
      <CopyLine text={opened.command} />
    </div>
  </Dialog>
{/if}
