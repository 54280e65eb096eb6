import ArrowDownUp from "@lucide/svelte/icons/arrow-down-up";
import BookOpen from "@lucide/svelte/icons/book-open";
import Bot from "@lucide/svelte/icons/bot";
import Columns from "@lucide/svelte/icons/columns-3";
import Cpu from "@lucide/svelte/icons/cpu";
import History from "@lucide/svelte/icons/history";
import House from "@lucide/svelte/icons/house";
import Info from "@lucide/svelte/icons/info";
import KeyRound from "@lucide/svelte/icons/key-round";
import Layers from "@lucide/svelte/icons/layers";
import Plug from "@lucide/svelte/icons/plug";
import ShieldCheck from "@lucide/svelte/icons/shield-check";
import Sliders from "@lucide/svelte/icons/sliders-horizontal";
import Sparkles from "@lucide/svelte/icons/sparkles";
import Zap from "@lucide/svelte/icons/zap";
import type { PageName } from "#/lib/app.svelte";

interface Group {
  name?: "models" | "abilities" | "control";
  pages: { page: PageName; icon: typeof House }[];
}

export const NAVIGATION: Group[] = [
  {
    pages: [
      { page: "overview", icon: House },
      { page: "compare", icon: Columns },
      { page: "profiles", icon: Layers },
    ],
  },
  {
    name: "models",
    pages: [
      { page: "providers", icon: KeyRound },
      { page: "models", icon: Cpu },
    ],
  },
  {
    name: "abilities",
    pages: [
      { page: "mcp", icon: Plug },
      { page: "skills", icon: Sparkles },
      { page: "agents", icon: Bot },
      { page: "memory", icon: BookOpen },
    ],
  },
  {
    name: "control",
    pages: [
      { page: "permissions", icon: ShieldCheck },
      { page: "hooks", icon: Zap },
      { page: "general", icon: Sliders },
    ],
  },
  {
    pages: [
      { page: "moving", icon: ArrowDownUp },
      { page: "history", icon: History },
      { page: "about", icon: Info },
    ],
  },
];
