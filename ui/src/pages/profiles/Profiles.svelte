<script lang="ts">
  import type { ProfileCard, ProfileForm } from "#/bindings";
  import AddButton from "#/components/AddButton.svelte";
  import Empty from "#/components/Empty.svelte";
  import Note from "#/components/Note.svelte";
  import Page from "#/components/Page.svelte";
  import Section from "#/components/Section.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { feedback, reporting } from "#/lib/changes.svelte";
  import { live } from "#/lib/loading.svelte";
  import { say, t } from "#/lib/words.svelte";
  import { polled } from "../compare/polled.svelte";
  import ApplyDialog from "./ApplyDialog.svelte";
  import ProfileDialog from "./ProfileDialog.svelte";
  import ProfileRow from "./ProfileRow.svelte";
  import ProjectList from "./ProjectList.svelte";

  const view = live(() => call("profiles", {}));
  const matches = polled(() => call("profile_matches", {}));
  const { profiles = [], deleted = [], fault, can_set_aside } = $derived({ ...view.value });
  let editing = $state.raw<{ id: number | null; form: ProfileForm }>();
  let applying = $state.raw<ProfileCard>();

  async function edit(id: number | null, name?: string): Promise<void> {
    const form = await call("profile_form", { id });
    form.profile.name = name ?? form.profile.name;
    editing = { id, form };
  }

  async function remove({ id, name }: ProfileCard): Promise<void> {
    await call("delete_profile", { id });
    await app.refresh();
    feedback.toast = { message: { key: "profiles.was_deleted", args: { name } } };
  }

  async function restore(id: number): Promise<void> {
    await call("restore_profile", { id });
    await app.refresh();
  }

  async function setAside(): Promise<void> {
    feedback.toast = { message: await call("set_profiles_aside", {}) };
    await app.refresh();
  }
</script>

<Page {view}>
  {#snippet actions()}
    {#if profiles.length}<AddButton label={t("profiles.new")} onclick={() => reporting(edit(null))} />{/if}
  {/snippet}
  {#if fault}
    <Note tone="bad">
      <p>{say(fault)}</p>
      {#if can_set_aside}
        <button type="button" class="link" onclick={() => reporting(setAside())}>
          {t("profiles.set_aside")}
        </button>
      {/if}
    </Note>
  {:else if profiles.length}
    <ul class="card">
      {#each profiles as profile (profile.id)}
        <ProfileRow
          {profile}
          matches={matches.value}
          onchoose={() => (applying = profile)}
          onedit={() => reporting(edit(profile.id))}
          ondelete={() => reporting(remove(profile))}
        />
      {/each}
    </ul>
  {:else}
    <Empty title={t("profiles.empty")} hint={t("profiles.empty_hint")}>
      <AddButton
        label={t("profiles.first")}
        onclick={() => reporting(edit(null, t("profiles.first_name")))}
      />
    </Empty>
  {/if}
  {#if deleted.length}
    <Section title={t("profiles.deleted")} hint={t("profiles.deleted_hint")}>
      <ul class="card">
        {#each deleted as { id, name, parts } (id)}
          <li class="row" data-deleted={name}>
            <span class="grow clip">{name} <span class="small">{parts.map(say).join(" · ")}</span></span>
            <button type="button" class="button" onclick={() => reporting(restore(id))}>
              {t("profiles.restore")}
            </button>
          </li>
        {/each}
      </ul>
    </Section>
  {/if}
  {#if profiles.length}
    <div aria-busy={matches.value === undefined && !matches.error}>
      {#if matches.value}
        <Section title={t("profiles.projects")} hint={t("profiles.projects_hint")}>
          <ProjectList projects={matches.value.projects} usual={matches.value.usual} />
        </Section>
      {/if}
    </div>
  {/if}
</Page>

{#if editing}<ProfileDialog {...editing} onclose={() => (editing = undefined)} />{/if}
{#if applying}
  <ApplyDialog
    profile={applying}
    projects={matches.value?.projects ?? []}
    onclose={() => (applying = undefined)}
  />
{/if}
