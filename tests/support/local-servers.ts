// Stand-ins for Ollama, LM Studio and a relay. Each keeps state, and refuses what the real one refuses.
import { KEY } from "./home.ts";
import type { Route, Services } from "./services.ts";

export interface Installed {
  can: string[];
  ceiling: number;
  /** Its own `num_ctx` in Ollama, or that of its loaded instance in LM Studio. */
  context?: number;
  parent?: string;
}

export const TOOLS = ["completion", "tools"];
const DEFAULT_CONTEXT = 4096;

/** Loading fails above `memory` tokens of context. Gives the names of the models that were loaded. */
export function ollama({ routes }: Services, models: Record<string, Installed>, memory = Infinity): string[] {
  const loads: string[] = [];
  let running: object[] = [];
  const serve = (path: string, route: Route): Route => (routes[`localhost:11434/${path}`] = route);
  const withModel = (path: string, answer: (model: Installed, name: string) => ReturnType<Route>): Route =>
    serve(path, ({ body: { model = "" } }) => {
      const found = models[model];
      return found ? answer(found, model) : [404, { error: `model '${model}' not found` }];
    });
  serve("v1/models", () => [200, { data: Object.keys(models).map((id) => ({ id })) }]);
  serve("api/tags", () => [200, { models: Object.keys(models).map((name) => ({ name })) }]);
  serve("api/ps", () => [200, { models: running }]);
  withModel("api/show", ({ can, ceiling, context, parent = "" }) => [
    200,
    {
      capabilities: can,
      details: { parent_model: parent },
      parameters: `${context ? `num_ctx                        ${context}\n` : ""}stop "<|im_end|>"`,
      model_info: { "general.architecture": "llama", "llama.context_length": ceiling },
    },
  ]);
  withModel("api/generate", ({ ceiling, context = DEFAULT_CONTEXT }, name) => {
    if (context > memory) return [500, { error: "model requires more system memory than is available" }];
    loads.push(name);
    running = [{ name, size: 9, size_vram: 0, context_length: Math.min(context, ceiling) }];
    return [200, { done: true, done_reason: "load" }];
  });
  withModel("api/delete", (_, name) => [Reflect.deleteProperty(models, name) ? 200 : 500, ""]);
  serve("api/create", ({ body }) => {
    const { model = "", from = "", parameters, stream } = body as Record<string, never>;
    const parent = models[from];
    if (!parent || stream !== false || !/^[\w./-]+:[\w.-]+$/.test(model))
      return [400, { error: "invalid model name" }];
    models[model] = { ...parent, context: parameters?.["num_ctx"], parent: from };
    return [200, { status: "success" }];
  });
  return loads;
}

export function lmStudio({ routes }: Services, models: Record<string, Installed>, memory = Infinity): void {
  const base = "localhost:1234/api/v1/models";
  const describe = ([key, { can, ceiling, context }]: [string, Installed]): object => ({
    key,
    type: can.includes("completion") ? "llm" : "embedding",
    max_context_length: ceiling,
    capabilities: { vision: can.includes("vision"), trained_for_tool_use: can.includes("tools") },
    loaded_instances: context ? [{ id: key, config: { context_length: context } }] : [],
  });
  routes[base] = () => [200, { models: Object.entries(models).map(describe) }];
  routes[`${base}/unload`] = ({ body }) => {
    const model = models[body.instance_id ?? ""];
    if (!model?.context) return [404, { error: { message: "No such instance" } }];
    delete model.context;
    return [200, body];
  };
  routes[`${base}/load`] = ({ body }) => {
    const [model, context] = [models[body.model ?? ""], Number(body.context_length ?? DEFAULT_CONTEXT)];
    if (!model || context > memory) return [500, { error: { message: "Insufficient system resources" } }];
    // A second instance would get another name, and Fermi's requests would still reach the first.
    model.context ??= context;
    return [200, { status: "loaded" }];
  };
}

/** Its list is public and has OpenAI's address, whichever protocol it speaks. */
export function relay(
  { routes }: Services,
  host: string,
  path: "chat/completions" | "messages",
  list: unknown,
): void {
  routes[`${host}/v1/models`] = () => [200, list];
  routes[`${host}/models`] = () => [200, "<html>Dashboard</html>"];
  routes[`${host}/v1/${path}`] = ({ headers }) =>
    (path === "messages" ? headers["x-api-key"] === KEY : headers.authorization === `Bearer ${KEY}`)
      ? [400, { error: { message: "model is required" } }]
      : [401, { error: { message: "invalid key" } }];
}
