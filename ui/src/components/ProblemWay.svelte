<!-- The field or the button that leads out of a problem. -->
<script lang="ts">
  import type { Problem, WayForward } from "#/bindings";
  import { app } from "#/lib/app.svelte";
  import { chooseProject, openFileOf } from "#/lib/changes.svelte";
  import { say, t } from "#/lib/words.svelte";
  import InstallerButton from "./InstallerButton.svelte";
  import VariableField from "./VariableField.svelte";

  interface Props {
    problem: Problem;
    way: WayForward;
    inline?: boolean;
    onedit?: () => unknown;
  }

  const { problem, way, inline, onedit }: Props = $props();
</script>

{#snippet button(label: string, onclick: () => unknown)}
  <button type="button" class="button" {onclick}>{label}</button>
{/snippet}

{#if way.kind === "variable"}
  <VariableField name={way.name} label={say(way.title)} />
{:else if way.kind === "install"}
  <InstallerButton name={way.name} url={way.url} />
{:else if way.kind === "connect"}
  {@render button(t("needs.connect"), () => (app.overlay = { kind: "connect", provider: way.provider }))}
{:else if way.kind === "proxy"}
  {@render button(t("proxy.link"), () => (app.showsProxy = true))}
{:else if way.kind === "other_project"}
  {@render button(t("overview.choose_project"), chooseProject)}
{:else if way.kind === "page" && way.area !== app.page}
  {@render button(t("word.go_to", { name: t(`page.${way.area}`) }), () =>
    app.go(way.area, way.setting ?? undefined),
  )}
{:else if way.kind === "page" && way.setting && way.setting !== problem.subject}
  {@render button(t("way.show_setting"), () => app.go(way.area, way.setting ?? undefined))}
{:else if way.kind === "page" && onedit}
  {@render button(t("way.edit"), onedit)}
{:else if way.kind !== "page" || !inline}
  <!-- Beside a row whose page solves it, that row's own control is the way. -->
  {@render button(t(problem.editable ? "word.open_file" : "word.show_in_folder"), () => openFileOf(problem))}
{/if}
