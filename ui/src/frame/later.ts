import type { Component } from "svelte";
import type { PageName } from "#/lib/app.svelte";
import About from "#/pages/about/About.svelte";
import Agents from "#/pages/agents/Agents.svelte";
import Compare from "#/pages/compare/Compare.svelte";
import General from "#/pages/general/General.svelte";
import History from "#/pages/history/History.svelte";
import Hooks from "#/pages/hooks/Hooks.svelte";
import Servers from "#/pages/mcp/Servers.svelte";
import Memory from "#/pages/memory/Memory.svelte";
import Models from "#/pages/models/Models.svelte";
import Moving from "#/pages/moving/Moving.svelte";
import Permissions from "#/pages/permissions/Permissions.svelte";
import Providers from "#/pages/providers/Providers.svelte";
import Skills from "#/pages/skills/Skills.svelte";

export { default as DraftsBar } from "./DraftsBar.svelte";
export { default as Overlays } from "./Overlays.svelte";

export const PAGES: Record<Exclude<PageName, "overview">, Component> = {
  providers: Providers,
  models: Models,
  general: General,
  compare: Compare,
  mcp: Servers,
  skills: Skills,
  hooks: Hooks,
  agents: Agents,
  permissions: Permissions,
  memory: Memory,
  moving: Moving,
  history: History,
  about: About,
};
