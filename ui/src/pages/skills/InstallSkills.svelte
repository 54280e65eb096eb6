<script lang="ts">
  import { tick, untrack } from "svelte";
  import type { SkillCollection, SkillOffer, SkillSource } from "#/bindings";
  import BackLink from "#/components/BackLink.svelte";
  import Dialog from "#/components/Dialog.svelte";
  import Field from "#/components/Field.svelte";
  import JobStatus from "#/components/JobStatus.svelte";
  import Note from "#/components/Note.svelte";
  import SavesTo from "#/components/SavesTo.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { perform } from "#/lib/changes.svelte";
  import { isComposing } from "#/lib/forms.svelte";
  import { job } from "#/lib/loading.svelte";
  import { t } from "#/lib/words.svelte";
  import Collections from "./Collections.svelte";
  import SkillOffers from "./SkillOffers.svelte";

  interface Props {
    collections: SkillCollection[];
    /** Where it looks at once. */
    source?: SkillSource;
    /** The names of the skills that Fermi already has. */
    taken: string[];
    onclose: () => void;
  }

  const { collections, source, taken, onclose }: Props = $props();
  let sources = $state<HTMLElement>();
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

  async function backToSources(): Promise<void> {
    chosen = [];
    offers.clear();
    await tick();
    sources?.querySelector("button")?.focus();
  }

  $effect(() => void (source && untrack(() => find(source))));
</script>

<Dialog
  title={t("skills.install_more")}
  subtitle={t("skills.install_hint")}
  action={chosen.length > 1 ? t("skills.install_count", { count: chosen.length }) : t("skills.install")}
  disabled={!chosen.length}
  {onclose}
  onsubmit={() => perform((consent) => call("install_skills", { chosen, layer, consent }))}
>
  {#if offers.value?.length}
    <BackLink label={t("skills.other_sources")} onclick={backToSources} />
    <SkillOffers offers={offers.value} {taken} bind:chosen />
  {:else}
    <JobStatus job={offers} doing={t("word.looking")} />
    {#if offers.value}<Note>{t("skills.none_in_tools")}</Note>{/if}
    <Field label={t("skills.collections")} hint={t("skills.collections_hint")} group>
      <div bind:this={sources}>
        <Collections items={collections} onchoose={({ url }) => find({ from: "github", url })} />
      </div>
    </Field>
    <Field label={t("skills.from_github")} group>
      <div class="line">
        <input
          aria-label={t("skills.from_github")}
          placeholder={t("skills.address_hint")}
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
    <Field label={t("skills.from_here")} hint={t("skills.drop_hint")} group>
      <div class="line wrap">
        <button type="button" class="button" onclick={() => browse("folder")}>
          {t("word.choose_folder")}
        </button>
        <button type="button" class="button" onclick={() => browse("zip")}>{t("skills.choose_zip")}</button>
        <button type="button" class="button" onclick={() => find({ from: "other_tools" })}>
          {t("skills.from_tools")}
        </button>
      </div>
    </Field>
  {/if}
  {#snippet tools()}{#if chosen.length}<SavesTo />{/if}{/snippet}
</Dialog>
