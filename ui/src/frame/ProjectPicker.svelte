<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import Folder from "@lucide/svelte/icons/folder";
  import type { Project } from "#/bindings";
  import Picker, { type Option } from "#/components/Picker.svelte";
  import { call } from "#/lib/api";
  import { app } from "#/lib/app.svelte";
  import { chooseProject, reporting } from "#/lib/changes.svelte";
  import { short, t } from "#/lib/words.svelte";

  let open = $state.raw<{ anchor: HTMLElement; projects: Project[] }>();
  const name = $derived(app.frame.project?.name ?? t("frame.no_project"));
  const show = (id: string | null): Promise<unknown> => reporting(app.openProject(id));

  const options = (projects: Project[]): Option[] => [
    {
      label: t("frame.no_project"),
      detail: t("frame.no_project_hint"),
      current: !app.frame.project,
      choose: () => show(null),
    },
    {
      label: t("frame.open_folder"),
      detail: t("frame.open_folder_hint"),
      pinned: true,
      choose: chooseProject,
    },
    ...projects.map((project) => ({
      label: project.name,
      detail: short(project.path),
      aside: project.is_gone ? t("word.folder_gone") : undefined,
      current: project.id === app.frame.project?.id,
      choose: () => show(project.id),
    })),
  ];
</script>

<button
  type="button"
  class="button"
  aria-haspopup="listbox"
  aria-label={t("frame.project_named", { name })}
  onclick={async ({ currentTarget: anchor }) => (open = { anchor, projects: await call("projects", {}) })}
>
  <Folder size={14} /><span class="clip">{name}</span><ChevronDown size={14} />
</button>
{#if open}
  <Picker
    label={t("frame.find_project")}
    anchor={open.anchor}
    options={options(open.projects)}
    onclose={() => (open = undefined)}
  />
{/if}

<style>
  button {
    flex: 0 1 auto;
    max-width: 220px;
    padding: 0 var(--s2);
  }
  button :global(svg) {
    color: var(--muted);
  }
</style>
