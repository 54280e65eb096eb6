<!-- What was typed on this page and not saved, with the way back to it. -->
<script lang="ts">
  import PencilLine from "@lucide/svelte/icons/pencil-line";
  import DiscardQuestion from "#/components/DiscardQuestion.svelte";
  import { app } from "#/lib/app.svelte";
  import { reporting } from "#/lib/changes.svelte";
  import { drafts, type Place } from "#/lib/drafts.svelte";
  import { short, t } from "#/lib/words.svelte";
  import { resume } from "./resume";

  const waiting = $derived(drafts.on(app.page).filter(({ place }) => !drafts.isInView(place)));
  let doubted = $state.raw<Place>();

  /** A skill or an agent is known by its folder. */
  const nameOf = ({ kind, path }: Place): string =>
    path?.split(/[/\\]/).at(kind === "document" ? -1 : -2) ??
    t(kind === "skill" ? "skills.new" : "agents.new");

  function discard(): void {
    if (doubted) drafts.discard(doubted);
    doubted = undefined;
  }
</script>

{#if waiting.length}
  <ul class="drafts" aria-label={t("unsaved.mark")}>
    {#each waiting as draft (draft.key)}
      {const where = $derived(draft.place.path ?? draft.place.project ?? "")}
      <li class="line">
        <PencilLine size={15} />
        <strong class="clip">{t("unsaved.named", { name: nameOf(draft.place) })}</strong>
        <span class="small clip grow" title={where}>{short(where)}</span>
        <button type="button" class="quiet" onclick={() => (doubted = draft.place)}>
          {t("unsaved.discard")}
        </button>
        <button type="button" class="button" onclick={() => reporting(resume(draft))}>
          {t("unsaved.resume")}
        </button>
      </li>
    {/each}
  </ul>
{/if}
{#if doubted}
  <DiscardQuestion keep={t("unsaved.keep")} onkeep={() => (doubted = undefined)} ondiscard={discard} />
{/if}

<style>
  li {
    padding: 6px var(--s6);
    border-bottom: 1px solid var(--line);
    background: var(--accent-soft);
  }
  li > :global(svg) {
    color: var(--accent);
  }
  strong {
    font-weight: 500;
  }
</style>
