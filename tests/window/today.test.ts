import assert from "node:assert/strict";
import { until } from "../support/desktop.ts";
import { ENV, KEY, ready, SETTINGS, TOKENS } from "../support/home.ts";
import { onlyNewerModels, REGISTRY, REGISTRY_KEY, registryRoutes } from "../support/model-lists.ts";
import { scenario } from "../support/scenario.ts";
import { GITHUB_TOKEN, jwt } from "../support/services.ts";

const CACHE = "~/.fermi/model-registry/cache";
const ANTHROPIC = "api.anthropic.com/v1/models";
const WRONG_KEY = "sk-ant-markerwrong00000000000000";
const CHATGPT_LOGIN = { version: 1, openai_codex: { access_token: jwt(), refresh_token: "markerrefresh" } };
const onCopilot = (settings = {}) => ({
  [SETTINGS]: { providers: { copilot: { api_key_env: "_COPILOT_OAUTH" } }, ...settings },
  [TOKENS]: { version: 1, github_copilot: { access_token: GITHUB_TOKEN } },
});
const withFermi = (home) => home.program("fermi", "true", home.path("~/.fermi/bin"));
const withOnlyNewer = (_, services) => (services.models = onlyNewerModels());

scenario(
  "every way of connecting ends on a model that the service lists, though the catalogue has none of them",
  {
    files: { [TOKENS]: CHATGPT_LOGIN, "~/.profile": `export DEEPSEEK_API_KEY=${KEY}\n` },
    before: withOnlyNewer,
  },
  async ({ window, home, services }) => {
    const startsWith = async (name, model, removal = "Remove") => {
      await window.saved(`Connected ${name}`);
      const { effective, problems } = home.inspect();
      assert.deepEqual([effective.startup, effective.model, problems], ["ready", model, []]);
      await window.go("providers");
      await window.menu(name, removal);
      await window.confirm();
      await until(() => home.inspect().effective.startup === "setup", "the removal");
    };
    await window.click("Sign in with GitHub Copilot");
    await window.sees("GPT-5.6 Sol from GitHub Copilot", undefined, 30_000);
    assert.equal(home.json(SETTINGS).providers.copilot.models[0].context_length, 272_000);
    await startsWith("GitHub Copilot", "copilot:gpt-5.6-sol", "Sign out");
    await window.click("ChatGPT");
    await startsWith("ChatGPT", "openai-codex:gpt-6-sol", "Sign out");
    await window.click("Use this key");
    await startsWith("DeepSeek", "deepseek:deepseek-v5");
    for (const [name, model] of [
      ["Anthropic", "anthropic:claude-sonnet-4-7"],
      ["OpenAI", "openai:gpt-5.6-sol"],
      ["OpenRouter", "openrouter:acme/coder-2"],
    ]) {
      await window.click(name, ".brands");
      await window.paste("API key", KEY);
      await window.click("Connect");
      await startsWith(name, model);
    }
    const thirdParties = services.seen.filter(({ address }) => /^(models\.dev|raw\.)/.test(address));
    assert.ok(thirdParties.length);
    assert.doesNotMatch(JSON.stringify(thirdParties), /marker/);
  },
);

scenario(
  "a retired model is replaced in one click, and one that Fermi cannot speak to cannot be picked",
  { files: onCopilot({ default_model: "copilot:gpt-5.5" }), before: withOnlyNewer },
  async ({ window, home, services }) => {
    await window.go("models");
    await window.sees("Not asked yet");
    assert.deepEqual(services.seen, []);
    await window.click("Check for new models");
    await window.sees("GitHub Copilot no longer lists it");
    await window.click("Use GPT-5.6 Sol");
    await until(() => home.inspect().effective.model === "copilot:gpt-5.6-sol", "the replacement");

    const asked = services.seen.length;
    await window.restart();
    await window.go("models");
    await window.click("Model:");
    await window.sees(/Gemini 4 Pro\s+Fermi does not speak its protocol/);
    await window.sees(/GPT-5.6 Luna\s+272K context/);
    await window.run(
      "[...document.querySelectorAll('[role=option][aria-disabled=true]')].forEach((own) => own.click())",
    );
    await window.click("Claude Haiku 4.5");
    await until(() => home.inspect().effective.model === "copilot:claude-haiku-4.5", "the pick");
    assert.doesNotMatch(home.read(SETTINGS), /gemini|gpt-6|sonnet-5|grok|luna/);
    assert.equal(services.seen.length, asked, "pages need no request");

    services.models.copilot = [];
    await window.click("Check for new models");
    await window.sees(/3 models[^]*Its list was empty/, '[data-name="GitHub Copilot"]');
  },
);

scenario(
  "a list that hangs does not lose the sign-in",
  { before: (_, { routes }) => (routes["api.individual.githubcopilot.com/models"] = () => undefined) },
  async ({ window, home }) => {
    await window.click("Sign in with GitHub Copilot");
    await window.sees("GitHub Copilot did not say which models you can use", undefined, 30_000);
    assert.equal(home.inspect().effective.model, "copilot:claude-sonnet-4.6");
  },
);

scenario("a double click never saves a rejected key", {}, async ({ window, home }) => {
  await window.paste("API key", WRONG_KEY);
  await window.click("Connect");
  await window.sees("rejected this key");
  await window.run(`
    const button = driven.find("Connect", "button");
    driven.find("Save anyway", "button").dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 2 }));
    button.click();
    button.click();`);
  await window.sees("rejected this key");
  assert.ok(!home.exists("~/.fermi"));
  await window.click("Save anyway");
  await window.saved("Connected Anthropic");
  await window.go("providers");
  await window.sees("rejected this key", '[data-name="Anthropic"]');
});

scenario(
  "what the check found stays in view, and goes with its key",
  { before: withFermi },
  async ({ window, home, services }) => {
    const usual = services.routes[ANTHROPIC];
    services.routes[ANTHROPIC] = () => [503, {}];
    await window.paste("API key", WRONG_KEY);
    await window.click("Connect");
    await window.saved("Connected Anthropic");
    await window.restart();
    await window.sees(/Cannot tell whether the key works.*503/);

    services.routes[ANTHROPIC] = usual;
    await window.go("providers");
    await window.menu("Anthropic", "Replace the key");
    await window.paste("API key", KEY);
    await window.click("Save");
    await window.sees("The key works", '[data-name="Anthropic"]');

    await window.menu("Anthropic", "Replace the key");
    await window.paste("API key", `${WRONG_KEY}2`);
    await window.click("Save");
    await window.sees("rejected this key");
    assert.equal(home.read(ENV), `ANTHROPIC_API_KEY=${KEY}\n`);
    await window.click("Cancel");

    // A key that arrives by any other save on the page is checked too.
    services.routes["llm.example/v1/models"] = () => [200, { data: [{ id: "big", max_model_len: 200000 }] }];
    await window.click("Add custom provider");
    await window.paste("Name", "Relay");
    await window.paste("Address", "https://llm.example/v1");
    await window.paste("API key", WRONG_KEY);
    await window.click("Find models");
    await window.sees("Sees images");
    services.routes["llm.example/v1/models"] = () => [401, {}];
    await window.click("Save");
    await window.sees("rejected this key", '[data-name="Relay"]');
  },
);

scenario(
  "a revoked sign-in is remembered until it works again",
  { files: onCopilot(), before: withFermi },
  async ({ window, services }) => {
    const usual = services.routes["api.github.com/user"];
    services.routes["api.github.com/user"] = () => [401, {}];
    await window.go("providers");
    await window.sees(/Signed out[^]*no longer accepts this sign-in[^]*Sign in again/);
    await window.go("overview");
    await window.sees("rejected your key or sign-in");
    services.routes["api.github.com/user"] = usual;
    await window.go("providers");
    await window.sees(/In use\s+example-user/);
    await window.go("overview");
    assert.doesNotMatch(await window.text(), /rejected/);
  },
);

const registry = {
  "models.json": `{"schemaVersion": 1,  "models": [{"id": "claude-opus-4-6", "displayName": "Opus from the registry",
    "contextLength": 200000, "multimodal": true, "thinkingLevels": [], "webSearch": true}]}\n`,
  "providers.json": JSON.stringify({
    schemaVersion: 1,
    providers: [
      {
        id: "anthropic",
        name: "Anthropic",
        brand: "Anthropic",
        providerClass: "anthropic",
        wire: {},
        credential: { kind: "env", envVar: "ANTHROPIC_API_KEY" },
        models: [{ spec: "claude-opus-4-6" }],
      },
    ],
  }),
};

scenario(
  "the registry is cached byte for byte, and only when it is signed and valid",
  { files: ready(), env: { FERMI_SETTINGS_REGISTRY_KEY: REGISTRY_KEY } },
  async ({ window, home, services }) => {
    await window.go("models");
    Object.assign(services.routes, registryRoutes(registry));
    services.routes[`${REGISTRY}/providers.json`] = () => [200, `${registry["providers.json"]} `];
    await window.click("Check for new models");
    await window.sees("does not carry Fermi’s signature");
    Object.assign(services.routes, registryRoutes({ "providers.json": "{}" }));
    await window.click("Check for new models");
    await window.sees("not in a form that Fermi reads");
    assert.ok(!home.exists("~/.fermi/model-registry"));

    Object.assign(services.routes, registryRoutes(registry));
    await window.click("Check for new models");
    await window.sees("Opus from the registry");
    for (const [name, text] of Object.entries(registry)) assert.equal(home.read(`${CACHE}/${name}`), text);
    const { fetchedAt, ...meta } = home.json(`${CACHE}/meta.json`);
    assert.deepEqual(meta, { sourceUrl: `https://${REGISTRY}`, appVersion: "0.3.15" });
    assert.ok(Math.abs(Date.now() - fetchedAt) < 60_000);
  },
);

scenario(
  "the registry is not fetched where Fermi is told not to",
  { files: { ...ready(), "~/.profile": "export FERMI_REGISTRY_NO_REMOTE=1\n" } },
  async ({ window, services }) => {
    await window.go("models");
    await window.click("Check for new models");
    await window.sees(/models, as of/);
    assert.deepEqual([...new Set(services.seen.map(({ address }) => address))], [ANTHROPIC]);
  },
);

scenario(
  "an offered key is checked like a pasted one",
  { files: { "~/.profile": `export DEEPSEEK_API_KEY=${WRONG_KEY}\n` } },
  async ({ window, home }) => {
    await window.click("Use this key");
    await window.sees("rejected this key");
    assert.ok(!home.exists("~/.fermi"));
  },
);
