<script lang="ts">
  import type { ProfileCard, ProfileMatches } from "#/bindings";
  import Check from "#/components/Check.svelte";
  import Dialog from "#/components/Dialog.svelte";
  import { app } from "#/lib/app.svelte";
  import { t } from "#/lib/words.svelte";
  import { applyProfile } from "./applying";
  import ProjectList from "./ProjectList.svelte";

  interface Props {
    profile: ProfileCard;
    projects: ProfileMatches["projects"];
    onclose: () => void;
  }

  const { profile, projects, onclose }: Props = $props();
  let chosen = $state(app.projectId ? [app.projectId] : []);
  let shared = $state(false);
</script>

<Dialog
  title={t("profiles.apply_title", { name: profile.name })}
  subtitle={t(shared ? "profiles.shared_hint" : "profiles.apply_hint")}
  action={t("profiles.apply_count", { count: chosen.length })}
  disabled={!chosen.length}
  {onclose}
  onsubmit={() => applyProfile(profile.id, chosen, shared)}
>
  <ProjectList {projects} bind:chosen />
  {#snippet tools()}<Check bind:checked={shared} label={t("profiles.shared")} />{/snippet}
</Dialog>
