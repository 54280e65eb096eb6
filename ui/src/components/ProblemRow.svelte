<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import Info from "@lucide/svelte/icons/info";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import type { Problem } from "#/bindings";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { repair, reporting, showInFolder } from "#/lib/changes.svelte";
  import { say, short, t } from "#/lib/words.svelte";

  interface Props {
    problem: Problem;
    /** It stands beside the thing that it is about, so it need not say where. */
    inline?: boolean;
    dismissed?: boolean;
  }

  const { problem, inline, dismissed }: Props = $props();
  const Icon = $derived({ error: CircleAlert, warning: TriangleAlert, note: Info }[problem.severity]);
  const tone = $derived({ error: "bad", warning: "warn", note: "muted" }[problem.severity]);
  const position = $derived(problem.position ? t("word.position", problem.position) : "");
  const hasPage = $derived(!problem.repair && app.page !== problem.area && problem.subject !== null);

  async function dismiss(): Promise<void> {
    await reporting(call("dismiss", { id: problem.id, dismissed: !dismissed }));
    await app.refresh();
  }
</script>

<div class={[`problem is-${problem.severity}`, { cell: !inline, inline }]}>
  <span class="icon {tone}" role="img" aria-label={t(`severity.${problem.severity}`)}>
    <Icon size={15} />
  </span>
  <div class="grow">
    <p>{say(problem.message)}</p>
    <div class="line wrap small actions">
      {#if problem.repair}<button type="button" class="link" onclick={() => repair(problem.id)}>
          {say(problem.repair.label)}
        </button>{/if}
      {#if hasPage}
        <button type="button" class="link" onclick={() => app.go(problem.area)}>
          {t("word.go_to", { name: t(`page.${problem.area}`) })}
        </button>
      {/if}
      {#if !inline}
        <button
          type="button"
          class="where"
          title={t(problem.editable ? "word.open_file" : "word.show_in_folder")}
          onclick={() =>
            problem.editable ? app.edit(problem.file, problem.position?.line) : showInFolder(problem.file.id)}
        >
          {short(problem.file.path)}{position}
        </button>
      {/if}
      {#if problem.severity !== "error"}
        <button type="button" class="dismiss" onclick={dismiss}>
          {t(dismissed ? "word.show_again" : "word.dismiss")}
        </button>
      {/if}
    </div>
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
  .where {
    text-decoration: underline;
    text-decoration-color: var(--edge);
    text-underline-offset: 3px;
  }
  .where:hover,
  .dismiss:hover {
    color: var(--text);
  }
</style>
