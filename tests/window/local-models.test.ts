import assert from "node:assert/strict";
import { until } from "../support/desktop.ts";
import { KEY, ready, SETTINGS } from "../support/home.ts";
import { lmStudio, ollama, relay, TOOLS } from "../support/local-servers.ts";
import { scenario } from "../support/scenario.ts";

const OLLAMA = "http://localhost:11434/v1";
const sized = (id, context_length) => ({ id, context_length, max_output_tokens: context_length / 4 });

scenario(
  "Ollama is looked at without loading, and one click makes it work",
  {},
  async ({ window, home, services }) => {
    await window.sees("Get Ollama");
    const models = {
      "nomic:latest": { can: ["embedding"], ceiling: 2048 },
      "gemma:2b": { can: ["completion"], ceiling: 131072 },
      "old:7b": { can: TOOLS, ceiling: 8192 },
    };
    const loads = ollama(services, models);
    await window.click("Look again");
    await window.sees("Cannot use tools", '[data-model="gemma:2b"]');
    await window.sees("at most 8K", '[data-model="old:7b"]');
    assert.doesNotMatch(await window.text(), /Use Ollama|nomic/);

    const usersOwn = { can: ["completion"], ceiling: 4096 };
    Object.assign(models, { "qwen3:8b": { can: TOOLS, ceiling: 40960 }, "qwen3:8b-40k": usersOwn });
    await window.click("Look again");
    await window.sees("Up to 40K");
    assert.deepEqual(loads, []);
    await window.click("Use Ollama");
    await window.saved("Connected Ollama");
    assert.deepEqual(home.json(SETTINGS).providers.ollama.models, [sized("qwen3:8b-40k-2", 40960)]);
    assert.equal(models["qwen3:8b-40k"], usersOwn);
    assert.deepEqual(
      [home.inspect().effective.model, home.inspect().problems],
      ["ollama:qwen3:8b-40k-2", []],
    );
  },
);

scenario(
  "a connected Ollama is measured, and enlarged as far as memory allows",
  {
    files: ready({
      providers: { ollama: { base_url: OLLAMA, models: [sized("llama3.1", 32768)] } },
      default_model: "ollama:llama3.1",
    }),
  },
  async ({ window, home, services }) => {
    await window.go("providers");
    await window.sees("Ollama is not answering");
    const models = { "llama3.1:latest": { can: TOOLS, ceiling: 131072 } };
    ollama(services, models, 40000);
    await window.click("Look again");
    await window.click("Measure");
    await window.saved("llama3.1 has 4K of context");
    assert.deepEqual(home.json(SETTINGS).providers.ollama.models, [sized("llama3.1", 4096)]);
    await window.sees("its own instructions take");
    await window.click("Enlarge to 64K");
    await window.saved("llama3.1:32k has 32K of context");
    assert.deepEqual(Object.keys(models), ["llama3.1:latest", "llama3.1:32k"]);
    assert.deepEqual([home.inspect().effective.model, home.inspect().problems], ["ollama:llama3.1:32k", []]);

    await window.undo();
    await window.click("Enlarge to 64K");
    // The confirmation of the undo has the same words as that of the change.
    await until(() => home.json(SETTINGS).default_model === "ollama:llama3.1:32k");
    assert.equal(Object.keys(models).length, 2, "the copy is used again");
  },
);

scenario(
  "LM Studio gets its model back when a larger one does not load, and a hanging load can be stopped",
  { files: ready() },
  async ({ window, home, services }) => {
    const models = { "qwen/qwen3": { can: [...TOOLS, "vision"], ceiling: 262144, context: 8192 } };
    lmStudio(services, models, 10000);
    await window.go("providers");
    await window.sees("Runs with 8K");
    await window.click("Use LM Studio");
    await window.sees("Insufficient system resources");
    assert.deepEqual(
      [models["qwen/qwen3"].context, home.json(SETTINGS).providers.lmstudio],
      [8192, undefined],
    );

    services.routes["localhost:1234/api/v1/models/load"] = () => undefined;
    await window.click("Use LM Studio");
    await window.click("Stop");
    lmStudio(services, models);
    await window.click("Use LM Studio");
    await window.saved("Connected LM Studio");
    assert.deepEqual(home.json(SETTINGS).providers.lmstudio.models, [
      { ...sized("qwen/qwen3", 65536), multimodal: true },
    ]);
  },
);

scenario(
  "a local server's form measures what it does not know",
  { files: ready() },
  async ({ window, home, services }) => {
    ollama(services, { "qwen3:8b": { can: TOOLS, ceiling: 40960 } });
    await window.go("providers");
    await window.sees("Running now", "[data-name=Ollama]");
    assert.doesNotMatch(await window.text(".brands"), /Ollama/);
    await window.click("Set up by hand", "[data-name=Ollama]");
    await window.sees("Model id");
    await window.click("Save");
    await window.saved("Connected Ollama");
    assert.deepEqual(home.json(SETTINGS).providers.ollama.models, [sized("qwen3:8b", 4096)]);
  },
);

scenario("a relay needs only its address and key", {}, async ({ window, home, services }) => {
  const list = [
    { id: "text-embedding-3" },
    { id: "tiny", context_length: 8192 },
    "new-1",
    "claude-opus-4-6",
    "new-1",
  ];
  relay(services, "relay.example", "messages", list);
  await window.click("Use a relay or gateway");
  await window.paste("Address", "relay.example");
  await window.paste("API key", "sk-markerwrong000000000000");
  await window.click("Connect");
  await window.sees("rejected this key");
  await window.paste("API key", KEY);
  await window.click("Connect");
  await window.saved("Connected relay.example");
  const entry = home.json(SETTINGS).providers["relay-example"];
  assert.deepEqual(
    [entry.base_url, entry.protocol, entry.models.map((model) => `${model.id} ${model.context_length}`)],
    ["https://relay.example", "anthropic", ["claude-opus-4-6 200000", "new-1 128000", "tiny 8192"]],
  );
  assert.deepEqual(
    [home.inspect().effective.model, home.inspect().problems],
    ["relay-example:claude-opus-4-6", []],
  );
  const withKeys = services.seen.filter(({ headers }) => /marker/.test(JSON.stringify(headers)));
  assert.ok(withKeys.length > 0);
  assert.ok(withKeys.every(({ address, body }) => address.startsWith("relay.example/") && !body.model));
});

scenario(
  "a relay with no list goes on in the full form",
  { files: ready() },
  async ({ window, home, services }) => {
    relay(services, "relay.example", "chat/completions", { data: [] });
    await window.go("providers");
    await window.click("Relay or gateway");
    await window.paste("Address", "https://relay.example/v1/chat/completions");
    await window.paste("API key", KEY);
    await window.click("Connect");
    await window.sees("lists no models");
    await window.click("Add a model by hand");
    await window.paste("Model id", "gpt-5.4");
    await window.run(
      "while (!document.querySelector('dialog input:disabled')) await new Promise(requestAnimationFrame)",
    );
    await window.click("Save");
    await window.saved("Connected relay.example");
    const { base_url, models } = home.json(SETTINGS).providers["relay-example"];
    assert.deepEqual(
      [base_url, models],
      ["https://relay.example/v1", [{ id: "gpt-5.4", context_length: 1050000 }]],
    );
    assert.equal(home.inspect().effective.providers["relay-example"].key_ends_with, "a1b2");
  },
);

scenario(
  "a whole chat address and a lowered context just work",
  { files: ready() },
  async ({ window, home, services }) => {
    relay(services, "relay.example", "chat/completions", [{ id: "big", context_length: 200000 }]);
    await window.go("providers");
    await window.click("Add custom provider");
    await window.paste("Name", "Mine");
    await window.paste("Address", "https://relay.example/v1/chat/completions");
    await window.click("Find models");
    await window.paste("Context size", "32000");
    await window.click("Save");
    await window.saved("Connected Mine");
    const { base_url, models } = home.json(SETTINGS).providers.mine;
    assert.deepEqual([base_url, models], ["https://relay.example/v1", [sized("big", 32000)]]);
  },
);
