// What the stand-in services say of their models, in each one's own shape, and Fermi's signed registry.
import { generateKeyPairSync, sign } from "node:crypto";
import type { Route } from "./services.ts";

const codex = (slug: string, display_name: string, priority: number, more: object = {}): object => ({
  slug,
  display_name,
  priority,
  context_window: 272_000,
  supported_reasoning_levels: [{ effort: "low" }, { effort: "high" }],
  input_modalities: ["text", "image"],
  visibility: "list",
  ...more,
});

const copilot = (id: string, name: string, endpoint: string, more: object = {}): object => ({
  id,
  name,
  model_picker_enabled: true,
  supported_endpoints: [endpoint],
  policy: { state: "enabled" },
  capabilities: {
    type: "chat",
    limits: { max_prompt_tokens: 272_000, max_context_window_tokens: 400_000, max_output_tokens: 128_000 },
    supports: { tool_calls: true, vision: true, reasoning_effort: ["low", "high"] },
  },
  ...more,
});

const claude = (id: string, display_name: string, max_input_tokens: number): object => ({
  id,
  display_name,
  max_input_tokens,
  max_tokens: 64_000,
  line: /opus|sonnet|haiku/.exec(id)?.[0],
  lifecycle: "active",
  capabilities: { image_input: { supported: true }, thinking: { supported: true } },
});

const routed = (id: string, name: string): object => ({
  id,
  name,
  context_length: 500_000,
  top_provider: { max_completion_tokens: 16_000 },
  architecture: { input_modalities: ["text"] },
  expiration_date: null,
});

const facts = (name: string, release_date: string, output: number, more: object = {}): object => ({
  name,
  release_date,
  cost: { output },
  limit: { context: 400_000, input: 272_000, output: 128_000 },
  tool_call: true,
  reasoning: true,
  modalities: { input: ["text", "image"] },
  ...more,
});

const ids = (...all: string[]): object[] => all.map((id) => ({ id, object: "model" }));

/** Models that Fermi's catalogue lacks. */
const NEWER = {
  chatgpt: [
    codex("gpt-6-luna", "GPT-6 Luna", 3),
    codex("gpt-6-sol", "GPT-6 Sol", 2),
    codex("gpt-6-review", "Reviewer", 0, { visibility: "hide" }),
    codex("gpt-6.3-astra", "GPT-6.3 Astra", 4, { minimal_client_version: "0.177.0" }),
  ],
  copilot: [
    copilot("claude-sonnet-5", "Claude Sonnet 5", "/v1/messages"),
    copilot("gpt-6-sol", "GPT-6 Sol", "/responses"),
    copilot("gemini-4-pro", "Gemini 4 Pro", "/chat/completions"),
    copilot("gpt-5.6-luna", "GPT-5.6 Luna", "/responses"),
    copilot("gpt-5.6-sol", "GPT-5.6 Sol", "/responses", { is_chat_fallback: true }),
    copilot("claude-haiku-4.5", "Claude Haiku 4.5", "/v1/messages"),
    copilot("grok-5", "Grok 5", "/responses", { policy: { state: "disabled" } }),
    copilot("text-embedding-4", "Embedding", "/embeddings", { capabilities: { type: "embeddings" } }),
  ],
  anthropic: [
    claude("claude-sonnet-5", "Claude Sonnet 5", 1_000_000),
    claude("claude-sonnet-4-7", "Claude Sonnet 4.7", 1_000_000),
  ],
  openai: ids("gpt-6-sol", "gpt-5.6-pro", "gpt-5.6-sol", "gpt-5.6-luna", "whisper-2"),
  openrouter: [routed("acme/coder-2", "Acme Coder 2")],
  deepseek: [
    { id: "deepseek-v5", name: "DeepSeek V5", context_window: 2_000_000, max_output_tokens: 384_000 },
  ],
};

/** Models of the catalogue that are still served. Each service prefers one of them. */
const STILL_SERVED: ModelLists = {
  chatgpt: [codex("gpt-5.5", "GPT-5.5", 1)],
  copilot: [
    copilot("claude-sonnet-4.6", "Claude Sonnet 4.6", "/v1/messages", { is_chat_default: true }),
    copilot("gpt-5.3-codex", "GPT-5.3 Codex", "/responses"),
  ],
  anthropic: [
    claude("claude-opus-4-7", "Claude Opus 4.7", 1_000_000),
    claude("claude-sonnet-4-6", "Claude Sonnet 4.6", 1_000_000),
    claude("claude-opus-4-6", "Claude Opus 4.6", 1_000_000),
    claude("claude-haiku-4-5-20251001", "Claude Haiku 4.5", 200_000),
  ],
  openai: ids("gpt-5.5", "gpt-5.4", "gpt-5.4-mini"),
  openrouter: [routed("anthropic/claude-sonnet-4.6", "Claude Sonnet 4.6")],
  deepseek: ["deepseek-v4-flash", "deepseek-v4-pro"].map((id) => ({
    id,
    context_window: 1_000_000,
    max_output_tokens: 384_000,
  })),
};

const MODELS_DEV = {
  openai: {
    models: {
      "gpt-6-sol": facts("GPT-6 Sol", "2026-10-01", 40),
      "gpt-5.6-pro": facts("GPT-5.6 Pro", "2026-07-20", 180),
      "gpt-5.6-luna": facts("GPT-5.6 Luna", "2026-07-09", 2),
      "gpt-5.6-sol": facts("GPT-5.6 Sol", "2026-07-01", 30),
      "whisper-2": facts("Whisper 2", "2026-11-01", 1, { tool_call: false }),
    },
  },
  deepseek: {
    models: {
      "deepseek-v4-pro": facts("DeepSeek V4 Pro", "2026-04-24", 3),
      "deepseek-v4-flash": facts("DeepSeek V4 Flash", "2026-04-24", 1),
    },
  },
};

export type ModelLists = Record<keyof typeof NEWER, object[]>;

export const onlyNewerModels = (): ModelLists => structuredClone(NEWER);

export function usualModels(): ModelLists {
  const lists = onlyNewerModels();
  for (const name of Object.keys(lists) as (keyof ModelLists)[]) lists[name].unshift(...STILL_SERVED[name]);
  return lists;
}

interface Credentials {
  key: string;
  chatgpt: { token: string; account: string };
  gateway: string;
}

/** Each refuses what the real one is known to refuse. */
export function listRoutes(lists: () => ModelLists, own: Credentials): Record<string, Route> {
  const withKey =
    (body: () => object): Route =>
    ({ headers }) =>
      headers.authorization === `Bearer ${own.key}` ? [200, body()] : [401, {}];
  return {
    "chatgpt.com/backend-api/codex/models": ({ headers, query }) => {
      if (headers.authorization !== `Bearer ${own.chatgpt.token}`) return [401, {}];
      const version = query.get("client_version");
      if (!version || headers["chatgpt-account-id"] !== own.chatgpt.account || !headers.originator)
        return [400, {}];
      const isKnown = ({
        minimal_client_version: least = "0",
      }: {
        minimal_client_version?: string;
      }): boolean => version.localeCompare(least, "en", { numeric: true }) >= 0;
      return [200, { models: lists().chatgpt.filter(isKnown) }];
    },
    "api.individual.githubcopilot.com/models": ({ headers }) => {
      if (headers.authorization !== `Bearer ${own.gateway}`) return [401, {}];
      const isEditor = headers["editor-version"] && headers["copilot-integration-id"] === "vscode-chat";
      return isEditor && headers["x-github-api-version"] === "2026-06-01"
        ? [200, { data: lists().copilot }]
        : [400, {}];
    },
    "api.anthropic.com/v1/models": ({ headers, query }) => {
      if (headers["x-api-key"] !== own.key || headers.authorization) return [401, {}];
      if (!headers["anthropic-version"] || Number(query.get("limit")) > 1000) return [400, {}];
      // Short pages, so that a client which reads only the first misses some.
      const all = lists().anthropic as { id: string }[];
      const start = all.findIndex(({ id }) => id === query.get("after_id")) + 1;
      const data = all.slice(start, start + 4);
      return [200, { data, has_more: start + 4 < all.length, last_id: data.at(-1)?.id }];
    },
    "api.openai.com/v1/models": withKey(() => ({ data: lists().openai })),
    "api.deepseek.com/models": withKey(() => ({ data: lists().deepseek })),
    "api.deepseek.com/user/balance": withKey(() => ({ is_available: true })),
    "openrouter.ai/api/v1/key": withKey(() => ({ data: {} })),
    "openrouter.ai/api/v1/models": ({ query }) => {
      const toolless = query.get("supported_parameters") === "tools" ? [] : [routed("acme/poet", "Poet")];
      return [200, { data: [...toolless, ...lists().openrouter] }];
    },
    "models.dev/api.json": ({ headers }) =>
      headers.authorization || headers["x-api-key"] ? [400, {}] : [200, MODELS_DEV],
  };
}

export const REGISTRY = "raw.githubusercontent.com/felixruigao/fermi/main/assets/model-registry";
const { publicKey, privateKey } = generateKeyPairSync("ed25519");
/** For `FERMI_SETTINGS_REGISTRY_KEY`. */
export const REGISTRY_KEY = publicKey.export({ type: "spki", format: "der" }).toString("base64");

/** Serves each file with its signature. */
export function registryRoutes(files: Record<string, string>): Record<string, Route> {
  return Object.fromEntries(
    Object.entries(files).flatMap(([name, text]): [string, Route][] => [
      [`${REGISTRY}/${name}`, () => [200, text]],
      [
        `${REGISTRY}/${name}.sig`,
        () => [200, `${sign(null, Buffer.from(text), privateKey).toString("base64")}\n`],
      ],
    ]),
  );
}
