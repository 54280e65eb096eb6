<script lang="ts">
  import type { Found, Skill, SkillForm, SkillSource } from "#/bindings";
  import AddButton from "#/components/AddButton.svelte";
  import FoundList from "#/components/FoundList.svelte";
  import Page from "#/components/Page.svelte";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { reporting, save } from "#/lib/changes.svelte";
  import { drafts, type Place } from "#/lib/drafts.svelte";
  import { definitions, folderActions } from "#/lib/folders";
  import { derivedJob, live } from "#/lib/loading.svelte";
  import { Viewport } from "#/lib/viewport.svelte";
  import { say, showsDetails, t } from "#/lib/words.svelte";
  import Collections from "./Collections.svelte";
  import InstallSkills from "./InstallSkills.svelte";
  import SkillDialog from "./SkillDialog.svelte";

  const BLANK: SkillForm = { name: "", description: "", by_model: true, by_user: true, body: "" };
  const viewport = new Viewport();
  const view = live(() => call("skills_in_view", { view: viewport.inView }));
  const known = derivedJob(() => call("skill_collections", {}));
  const collections = $derived(known.value ?? []);
  let open = $state.raw<
    { stored: SkillForm; item?: Found<Skill>; place?: Place } | { source?: SkillSource }
  >();
  const onclose = (): void => (open = undefined);

  async function onopen(item: Found<Skill>): Promise<void> {
    const stored = await reporting(call("skill", { id: item.file.id }));
    if (stored) open = { stored, item };
  }

  // A draft of a skill that has since gone can be saved as a new one.
  drafts.onResume(
    () => view.value,
    async (place) => {
      const skills = await call("skills", {});
      const item = skills.flatMap(definitions).find(({ file }) => file.path === place.path);
      if (item) void onopen(item);
      else open = { stored: BLANK, place };
    },
  );

  app.takeDrops(({ id }) => (open = { source: { from: "picked", id } }));
</script>

<Page {view}>
  {#snippet actions()}
    <button type="button" class="button" onclick={() => (open = { stored: BLANK })}>{t("skills.new")}</button>
    <AddButton label={t("skills.install_more")} onclick={() => (open = {})} />
  {/snippet}
  {#if !view.value?.has_own}
    <Section title={t("skills.collections")} hint={t("skills.collections_hint")}>
      <Collections items={collections} onchoose={({ url }) => (open = { source: { from: "github", url } })} />
    </Section>
    <h2>{t("skills.yours")}</h2>
  {/if}
  <FoundList
    area="skills"
    items={view.value ?? []}
    {viewport}
    busy={view.running}
    summary={({ details }) => (details.purpose ? say(details.purpose) : details.description)}
    actions={(item) => [
      { label: t(item.layer === "bundled" ? "word.view" : "word.edit"), run: () => onopen(item) },
      ...folderActions("skills", item),
    ]}
    {onopen}
    onswitch={(item, layer, on) =>
      save({ of: "setting", do: "set", key: `disabled_skills.${item.name}`, layer, value: !on })}
  >
    {#snippet tags({ details, layer, standing })}
      {#if showsDetails() && details.departures.length && layer !== "bundled" && standing !== "skipped"}
        <span class="tag" title={details.departures.map(say).join("\n")}>{t("skills.departs")}</span>
      {/if}
    {/snippet}
  </FoundList>
</Page>

{#if open && "stored" in open}
  <SkillDialog stored={open.stored} item={open.item} place={open.place} {onclose} />
{:else if open}
  <InstallSkills {collections} source={open.source} taken={view.value?.names ?? []} {onclose} />
{/if}

<style>
  h2 {
    margin-bottom: calc(var(--s2) - var(--s5));
  }
</style>
