<script lang="ts">
  import type { FileRef, SkillOffer, SkillSource } from "#/bindings";
  import Dialog from "#/components/Dialog.svelte";
  import Empty from "#/components/Empty.svelte";
  import Field from "#/components/Field.svelte";
  import JobStatus from "#/components/JobStatus.svelte";
  import SavesTo from "#/components/SavesTo.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { perform } from "#/lib/changes.svelte";
  import { isComposing } from "#/lib/forms.svelte";
  import { job } from "#/lib/loading.svelte";
  import { say, short, t } from "#/lib/words.svelte";

  const { dropped, onclose }: { dropped?: FileRef; onclose: () => void } = $props();
  const SCRIPTS_NAMED = 4;
  const offers = job<SkillOffer[]>();
  let url = $state("");
  let chosen = $state<number[]>([]);
  const { layer } = $derived(app);

  async function find(source: SkillSource): Promise<void> {
    chosen = [];
    const found = await offers.run((control) => call("find_skills", { source }, control));
    if (found?.length === 1 && !found[0]?.fault) chosen = [0];
  }

  async function browse(what: "folder" | "zip"): Promise<void> {
    const picked = await call("pick", { what });
    if (picked) await find({ from: "picked", id: picked.id });
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || isComposing(event)) return;
    event.preventDefault();
    void find({ from: "github", url });
  }

  $effect(() => void (dropped && find({ from: "picked", id: dropped.id })));
</script>

<Dialog
  title={t("skills.install_title")}
  subtitle={t("skills.install_hint")}
  action={t("skills.install")}
  disabled={!chosen.length}
  {onclose}
  onsubmit={() => perform((consent) => call("install_skills", { chosen, layer, consent }))}
>
  <Field label={t("skills.from_github")} group>
    <div class="line">
      <input
        class="mono"
        aria-label={t("skills.from_github")}
        placeholder="https://github.com/anthropics/skills"
        bind:value={url}
        {onkeydown}
      />
      <button
        type="button"
        class="button"
        disabled={!url.trim()}
        onclick={() => find({ from: "github", url })}
      >
        {t("skills.fetch")}
      </button>
    </div>
  </Field>
  <Field label={t("skills.from_here")} group>
    <div class="line wrap">
      <button type="button" class="button" onclick={() => browse("folder")}>{t("word.choose_folder")}</button>
      <button type="button" class="button" onclick={() => browse("zip")}>{t("skills.choose_zip")}</button>
      <button type="button" class="button" onclick={() => find({ from: "other_tools" })}>
        {t("skills.from_tools")}
      </button>
    </div>
  </Field>
  <JobStatus job={offers} doing={t("word.looking")} />
  {#if offers.value?.length}
    <ul class="card">
      {#each offers.value as { name, description, source, scripts, notes, fault }, index (index)}
        <li class="cell" data-name={name}>
          <label class="check">
            <input type="checkbox" value={index} disabled={fault !== null} bind:group={chosen} />
            <strong>{name}</strong>
            {#if scripts.length}<span class="tag warn">
                {t("skills.scripts", { count: scripts.length })}
              </span>{/if}
            <span class="small clip" title={source}>{short(source)}</span>
          </label>
          <p class={fault ? "bad" : "small"}>{fault ? say(fault) : description}</p>
          {#each notes as note (note)}<p class="small">{say(note)}</p>{/each}
          {#if scripts.length}<p class="mono muted">
              {scripts.slice(0, SCRIPTS_NAMED).join(", ")}{scripts.length > SCRIPTS_NAMED ? ", …" : ""}
            </p>{/if}
        </li>
      {/each}
    </ul>
    <SavesTo />
  {:else if offers.value}
    <Empty title={t("skills.none_in_tools")} />
  {/if}
</Dialog>

<style>
  li p {
    padding-left: 21px;
  }
  li strong {
    flex: none;
  }
</style>
