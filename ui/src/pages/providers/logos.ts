// The providers' logos. Only Logo.svelte loads this, and late, so that the first paint does not wait for them.
import anthropic from "@lobehub/icons-static-svg/icons/anthropic.svg";
import brave from "@lobehub/icons-static-svg/icons/brave-color.svg";
import deepseek from "@lobehub/icons-static-svg/icons/deepseek-color.svg";
import exa from "@lobehub/icons-static-svg/icons/exa-color.svg";
import copilot from "@lobehub/icons-static-svg/icons/githubcopilot.svg";
import kimi from "@lobehub/icons-static-svg/icons/kimi-color.svg";
import lmstudio from "@lobehub/icons-static-svg/icons/lmstudio.svg";
import minimax from "@lobehub/icons-static-svg/icons/minimax-color.svg";
import ollama from "@lobehub/icons-static-svg/icons/ollama.svg";
import openai from "@lobehub/icons-static-svg/icons/openai.svg";
import openrouter from "@lobehub/icons-static-svg/icons/openrouter.svg";
import qwen from "@lobehub/icons-static-svg/icons/qwen-color.svg";
import tavily from "@lobehub/icons-static-svg/icons/tavily-color.svg";
import xiaomi from "@lobehub/icons-static-svg/icons/xiaomimimo.svg";
import glm from "@lobehub/icons-static-svg/icons/zhipu-color.svg";
import ArrowLeftRight from "@lucide/svelte/icons/arrow-left-right";
import KeyRound from "@lucide/svelte/icons/key-round";
import Laptop from "@lucide/svelte/icons/laptop";
import Search from "@lucide/svelte/icons/search";
import Server from "@lucide/svelte/icons/server";

/** By the first word of an id, which a brand's regions and plans share. */
const LOGOS = new Map(
  Object.entries({
    anthropic,
    brave,
    copilot,
    deepseek,
    exa,
    glm,
    kimi,
    lmstudio,
    minimax,
    ollama,
    openai,
    openrouter,
    qwen,
    tavily,
    xiaomi,
  }),
);

/** What stands in where there is no logo. */
export const SYMBOLS = {
  key: KeyRound,
  sign_in: KeyRound,
  local: Laptop,
  custom: Server,
  relay: ArrowLeftRight,
  search: Search,
};

export type LogoKind = keyof typeof SYMBOLS;

/** The user names a custom provider, so its id says nothing of who runs it. */
export const logoOf = (id: string, kind: LogoKind): string | undefined =>
  kind === "custom" ? undefined : LOGOS.get(id.toLowerCase().split(/[- ]/)[0] ?? "");
