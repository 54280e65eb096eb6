<script lang="ts">
  import { onDestroy } from "svelte";
  import type { FileRef, Found, Skill, SkillForm } from "#/bindings";
  import AddButton from "#/components/AddButton.svelte";
  import FoundList from "#/components/FoundList.svelte";
  import Page from "#/components/Page.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { reporting, save } from "#/lib/changes.svelte";
  import { drafts, type Place } from "#/lib/drafts.svelte";
  import { definitions, folderActions } from "#/lib/folders";
  import { live } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";
  import InstallSkills from "./InstallSkills.svelte";
  import SkillDialog from "./SkillDialog.svelte";

  const BLANK: SkillForm = { name: "", description: "", by_model: true, by_user: true, body: "" };
  const view = live(() => call("skills", {}));
  let open = $state.raw<{ stored: SkillForm; item?: Found<Skill>; place?: Place } | { dropped?: FileRef }>();
  const onclose = (): void => (open = undefined);

  async function onopen(item: Found<Skill>): Promise<void> {
    const stored = await reporting(call("skill", { id: item.file.id }));
    if (stored) open = { stored, item };
  }

  // A draft of a skill that has since gone can be saved as a new one.
  drafts.onResume(
    () => view.value,
    (place, skills) => {
      const item = skills.flatMap(definitions).find(({ file }) => file.path === place.path);
      if (item) void onopen(item);
      else open = { stored: BLANK, place };
    },
  );

  app.onDrop = (dropped) => (open = { dropped });
  onDestroy(() => (app.onDrop = undefined));
</script>

<Page {view}>
  {#snippet actions()}
    <button type="button" class="button" onclick={() => (open = {})}>{t("skills.install_more")}</button>
    <AddButton label={t("skills.new")} onclick={() => (open = { stored: BLANK })} />
  {/snippet}
  <FoundList
    area="skills"
    items={view.value ?? []}
    summary={(item) =>
      item.details.description || (item.layer === "bundled" ? t("found.comes_with_fermi") : "")}
    actions={(item) => [
      { label: t(item.layer === "bundled" ? "word.view" : "word.edit"), run: () => onopen(item) },
      ...folderActions("skills", item),
    ]}
    {onopen}
    onswitch={(item, layer, on) =>
      save({ of: "setting", do: "set", key: `disabled_skills.${item.name}`, layer, value: !on })}
  >
    {#snippet tags({ details, layer, standing })}
      {#if details.departures.length && layer !== "bundled" && standing !== "skipped"}
        <span class="tag" title={details.departures.map(say).join("\n")}>{t("skills.departs")}</span>
      {/if}
    {/snippet}
  </FoundList>
</Page>

{#if open && "stored" in open}
  <SkillDialog stored={open.stored} item={open.item} place={open.place} {onclose} />
{:else if open}
  <InstallSkills dropped={open.dropped} {onclose} />
{/if}
