<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import Info from "@lucide/svelte/icons/info";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import type { Problem } from "#/bindings";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { openFileOf, repair, reporting } from "#/lib/changes.svelte";
  import { say, short, showsDetails, t } from "#/lib/words.svelte";
  import ProblemWay from "./ProblemWay.svelte";

  interface Props {
    problem: Problem;
    /** It stands beside the thing that it is about, so it need not say where. */
    inline?: boolean;
    dismissed?: boolean;
    /** Opens the form of the thing that it is about. */
    onedit?: () => unknown;
  }

  const { problem, inline, dismissed, onedit }: Props = $props();
  const { way } = $derived(problem);
  const Icon = $derived({ error: CircleAlert, warning: TriangleAlert, note: Info }[problem.severity]);
  const tone = $derived({ error: "bad", warning: "warn", note: "muted" }[problem.severity]);
  const position = $derived(problem.position ? t("word.position", problem.position) : "");
  let asksWhere = $state(false);

  async function dismiss(): Promise<void> {
    await reporting(call("dismiss", { id: problem.id, dismissed: !dismissed }));
    await app.refresh();
  }
</script>

<div class={[`problem is-${problem.severity}`, { cell: !inline, inline }]}>
  <span class="icon {tone}" role="img" aria-label={t(`severity.${problem.severity}`)}>
    <Icon size={15} />
  </span>
  <div class="grow line wrap body">
    <div class="words">
      <p>{say(problem.message)}</p>
      {#if way?.kind === "variable"}
        {#each way.receivers as receiver, index (index)}<p class="small">{say(receiver)}</p>{/each}
        {#if way.count > way.receivers.length}
          <p class="small">{t("word.and_more", { count: way.count - way.receivers.length })}</p>
        {/if}
      {/if}
      <div class="line wrap small actions">
        {#if problem.owner && !inline}<span class="owner">{say(problem.owner)}</span>{/if}
        {#if !showsDetails()}
          <button type="button" aria-expanded={asksWhere} onclick={() => (asksWhere = !asksWhere)}>
            {t("way.where")}
          </button>
        {/if}
        {#if asksWhere || showsDetails()}
          <button
            type="button"
            title={t(problem.editable ? "word.open_file" : "word.show_in_folder")}
            onclick={() => openFileOf(problem)}
          >
            {short(problem.file.path)}{position}
          </button>
        {/if}
        {#if problem.severity !== "error"}
          <button type="button" onclick={dismiss}>{t(dismissed ? "word.show_again" : "word.dismiss")}</button>
        {/if}
      </div>
    </div>
    {#if way}<ProblemWay {problem} {way} {inline} {onedit} />{/if}
    {#if problem.repair}
      <button type="button" class="button repair" onclick={() => repair(problem.id)}>
        {say(problem.repair.label)}
      </button>
    {/if}
  </div>
</div>

<style>
  .problem {
    display: flex;
    gap: var(--s2);
  }
  .icon {
    display: flex;
    margin-top: 2px;
  }
  .actions {
    gap: 0 var(--s3);
    margin-top: 2px;
  }
  .inline {
    margin-top: var(--s2);
    padding: 6px 10px;
    border-radius: var(--radius);
    background: var(--hover);
  }
  .inline.is-warning {
    background: var(--warn-soft);
  }
  .inline.is-error {
    background: var(--bad-soft);
  }
  .words {
    flex: 1 1 240px;
    min-width: 0;
  }
  .owner {
    overflow-wrap: anywhere;
  }
  .body {
    gap: var(--s2) var(--s3);
  }
  /* A repair's label may quote a long value. */
  .repair {
    max-width: 100%;
    height: auto;
    min-height: var(--control);
    white-space: normal;
    overflow-wrap: anywhere;
  }
  .actions button {
    text-decoration: underline;
    text-decoration-color: var(--edge);
    text-underline-offset: 3px;
  }
  .actions button:hover {
    color: var(--text);
  }
</style>
