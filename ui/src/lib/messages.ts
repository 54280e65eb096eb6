// The keys of the catalogue. Only the types are imported, so none of it enters the bundle.
import type agents from "../../../locales/agents.json";
import type changes from "../../../locales/changes.json";
import type errors from "../../../locales/errors.json";
import type frame from "../../../locales/frame.json";
import type hooks from "../../../locales/hooks.json";
import type mcp from "../../../locales/mcp.json";
import type permissions from "../../../locales/permissions.json";
import type problems from "../../../locales/problems.json";
import type providers from "../../../locales/providers.json";
import type settings from "../../../locales/settings.json";
import type skills from "../../../locales/skills.json";
import type install from "../../../locales/install.json";
import type liveModels from "../../../locales/live-models.json";
import type localModels from "../../../locales/local-models.json";
import type network from "../../../locales/network.json";
import type verdict from "../../../locales/verdict.json";
import type compare from "../../../locales/compare.json";
import type guards from "../../../locales/guards.json";
import type references from "../../../locales/references.json";
import type merging from "../../../locales/merging.json";
import type team from "../../../locales/team.json";
import type checklist from "../../../locales/checklist.json";
import type paste from "../../../locales/paste.json";
import type setups from "../../../locales/setups.json";
import type profiles from "../../../locales/profiles.json";
import type movedProviders from "../../../locales/moved-providers.json";
import type movedPrompts from "../../../locales/moved-prompts.json";
import type movedGuards from "../../../locales/moved-guards.json";
import type overview from "../../../locales/overview.json";
import type homes from "../../../locales/homes.json";
import type directory from "../../../locales/directory.json";
import type gallery from "../../../locales/gallery.json";
import type recipes from "../../../locales/recipes.json";

export type MessageKey =
  | keyof typeof agents
  | keyof typeof changes
  | keyof typeof errors
  | keyof typeof frame
  | keyof typeof hooks
  | keyof typeof mcp
  | keyof typeof permissions
  | keyof typeof problems
  | keyof typeof providers
  | keyof typeof settings
  | keyof typeof skills
  | keyof typeof install
  | keyof typeof liveModels
  | keyof typeof localModels
  | keyof typeof network
  | keyof typeof verdict
  | keyof typeof compare
  | keyof typeof guards
  | keyof typeof references
  | keyof typeof merging
  | keyof typeof team
  | keyof typeof checklist
  | keyof typeof paste
  | keyof typeof setups
  | keyof typeof profiles
  | keyof typeof movedProviders
  | keyof typeof movedPrompts
  | keyof typeof movedGuards
  | keyof typeof overview
  | keyof typeof homes
  | keyof typeof directory
  | keyof typeof gallery
  | keyof typeof recipes;
