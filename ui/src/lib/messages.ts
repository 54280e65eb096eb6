// The keys of the catalogue. Only the types are imported, so none of it enters the bundle.
import type agents from "../../../locales/agents.json";
import type changes from "../../../locales/changes.json";
import type checklist from "../../../locales/checklist.json";
import type compare from "../../../locales/compare.json";
import type effects from "../../../locales/effects.json";
import type errors from "../../../locales/errors.json";
import type frame from "../../../locales/frame.json";
import type history from "../../../locales/history.json";
import type hooks from "../../../locales/hooks.json";
import type install from "../../../locales/install.json";
import type mcp from "../../../locales/mcp.json";
import type movingIn from "../../../locales/moving-in.json";
import type network from "../../../locales/network.json";
import type overview from "../../../locales/overview.json";
import type paste from "../../../locales/paste.json";
import type permissions from "../../../locales/permissions.json";
import type problems from "../../../locales/problems.json";
import type profiles from "../../../locales/profiles.json";
import type providers from "../../../locales/providers.json";
import type settings from "../../../locales/settings.json";
import type setups from "../../../locales/setups.json";
import type skills from "../../../locales/skills.json";

export type MessageKey =
  | keyof typeof agents
  | keyof typeof changes
  | keyof typeof checklist
  | keyof typeof compare
  | keyof typeof effects
  | keyof typeof errors
  | keyof typeof frame
  | keyof typeof history
  | keyof typeof hooks
  | keyof typeof install
  | keyof typeof mcp
  | keyof typeof movingIn
  | keyof typeof network
  | keyof typeof overview
  | keyof typeof paste
  | keyof typeof permissions
  | keyof typeof problems
  | keyof typeof profiles
  | keyof typeof providers
  | keyof typeof settings
  | keyof typeof setups
  | keyof typeof skills;
