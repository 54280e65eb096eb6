import ArrowDownUp from "@lucide/svelte/icons/arrow-down-up";
import BookOpen from "@lucide/svelte/icons/book-open";
import Bot from "@lucide/svelte/icons/bot";
import Columns from "@lucide/svelte/icons/columns-3";
import Cpu from "@lucide/svelte/icons/cpu";
import History from "@lucide/svelte/icons/history";
import House from "@lucide/svelte/icons/house";
import Info from "@lucide/svelte/icons/info";
import KeyRound from "@lucide/svelte/icons/key-round";
import Plug from "@lucide/svelte/icons/plug";
import ShieldCheck from "@lucide/svelte/icons/shield-check";
import Sliders from "@lucide/svelte/icons/sliders-horizontal";
import Sparkles from "@lucide/svelte/icons/sparkles";
import Zap from "@lucide/svelte/icons/zap";
import type { PageName } from "#/lib/app.svelte";

export interface Destination {
  page: PageName;
  icon: typeof House;
  /** What is changed there goes to the layer that is being edited. */
  layered?: boolean;
}

export const NAVIGATION: Destination[][] = [
  [
    { page: "overview", icon: House },
    { page: "providers", icon: KeyRound },
    { page: "models", icon: Cpu, layered: true },
    { page: "general", icon: Sliders, layered: true },
    { page: "compare", icon: Columns },
  ],
  [
    { page: "mcp", icon: Plug, layered: true },
    { page: "skills", icon: Sparkles, layered: true },
    { page: "hooks", icon: Zap, layered: true },
    { page: "agents", icon: Bot },
    { page: "permissions", icon: ShieldCheck },
    { page: "memory", icon: BookOpen },
  ],
  [
    { page: "moving", icon: ArrowDownUp },
    { page: "history", icon: History },
    { page: "about", icon: Info },
  ],
];
