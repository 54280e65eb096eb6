import assert from "node:assert/strict";
import { ENV, KEY, ready, SETTINGS } from "../support/home.ts";
import { lockKeychain, startKeychain } from "../support/keychain.ts";
import { scenario } from "../support/scenario.ts";

const SECOND_KEY = "sk-ant-marker1111111111111111-c3d4";

scenario("first run by key takes two actions", {}, async ({ window, home, services }) => {
  await window.paste("API key", "sk-ant-markerwrong00000000000000");
  await window.click("Connect");
  await window.sees("rejected this key");
  await window.paste("API key", `export ANTHROPIC_API_KEY="${KEY}" `);
  await window.click("Connect");
  await window.sees("Claude Sonnet 4.6 from Anthropic");
  assert.deepEqual(
    [home.read(ENV), home.mode(ENV), home.inspect().effective.startup],
    [`ANTHROPIC_API_KEY=${KEY}\n`, 0o600, "ready"],
  );
  const withKeys = services.seen.filter(({ headers }) => /marker/.test(JSON.stringify(headers)));
  assert.deepEqual([...new Set(withKeys.map(({ address }) => address))], ["api.anthropic.com/v1/models"]);

  await window.click("Model:");
  await window.click("Claude Opus 4.7");
  await window.sees("Claude Opus 4.7 from Anthropic");
  assert.equal(home.inspect().effective.model, "anthropic:claude-opus-4-7");
});

scenario(
  "first run by a local server takes one click, and passes over a model that cannot chat",
  {
    before: (_, { routes }) =>
      (routes["localhost:11434/v1/models"] = () => [
        200,
        { data: [{ id: "nomic-embed-text" }, { id: "qwen3:8b" }] },
      ]),
  },
  async ({ window, home }) => {
    await window.click("Use Ollama");
    await window.sees("Fermi is not installed");
    assert.deepEqual(home.json(SETTINGS).providers.ollama.models, [
      { id: "qwen3:8b", context_length: 32768, max_output_tokens: 8192 },
    ]);
    assert.deepEqual([home.inspect().effective.startup, home.inspect().problems], ["ready", []]);
  },
);

scenario(
  "first run offers a key that only the login shell has",
  { files: { "~/.profile": `echo Welcome\nexport DEEPSEEK_API_KEY=${KEY}\n` } },
  async ({ window, home }) => {
    await window.sees("from your terminal’s settings");
    await window.click("Use this key");
    await window.sees("DeepSeek V4 Pro from DeepSeek");
    assert.equal(home.inspect().effective.startup, "ready");
  },
);

scenario(
  "a login shell that hangs is given up on",
  { files: { ...ready(), [ENV]: "", "~/.profile": "sleep 60\n" } },
  async ({ window }) => {
    await window.sees("Your terminal did not answer");
    await window.sees("Fermi will not start");
    assert.equal(await window.run("return JSON.parse(boot.textContent).frame.startup"), "checking");
  },
);

scenario(
  "a broken settings file is not a first run",
  { files: { ...ready(), [SETTINGS]: '{"providers": {},}' } },
  async ({ window }) => {
    await window.sees("Fermi cannot read your settings file");
    await window.click("Where?");
    await window.sees("line 1, column 17");
  },
);

scenario(
  "Check tells apart what a provider says about a key",
  { files: ready() },
  async ({ window, services }) => {
    const needingKey = (reply) => (seen) =>
      seen.headers.authorization === `Bearer ${KEY}` ? reply : [401, {}];
    const cases = [
      ["openai", "api.openai.com/v1/models", needingKey([200, { data: [] }]), "works"],
      ["openrouter", "openrouter.ai/api/v1/key", () => [429, {}], "limited"],
      ["deepseek", "api.deepseek.com/user/balance", needingKey([200, { is_available: false }]), "limited"],
      ["kimi", "api.moonshot.ai/v1/users/me/balance", () => [500, {}], "unknown"],
      [
        "kimi-cn",
        "api.moonshot.cn/v1/users/me/balance",
        () => [200, "<html>Wi-Fi sign-in</html>"],
        "unknown",
      ],
      ["kimi-code", "api.kimi.com/coding/v1/usages", () => [403, {}], "unknown"],
      ["glm", "open.bigmodel.cn/api/paas/v4/models", () => [200, { code: 401, msg: KEY }], "rejected"],
      ["glm-intl", "api.z.ai/api/paas/v4/models", () => [200, { data: [] }], "unknown"],
      ["xiaomi", "api.xiaomimimo.com/v1/models", needingKey([200, { data: [] }]), "works"],
      ["minimax", "api.minimax.io/anthropic/v1/models/MiniMax-M2.7", () => undefined, "unreachable"],
      [
        "qwen",
        "dashscope.aliyuncs.com/compatible-mode/v1/models",
        (_, response) => void response.writeHead(302, { location: `${services.url}/elsewhere` }).end(),
        "unknown",
      ],
    ];
    for (const [, address, route] of cases) services.routes[address] = route;
    await window.run(
      "window.checks = Promise.all(args[0].map((id) => driven.call({ call: 'check_key', id, pasted: args[1] })))",
      cases.map(([id]) => id),
      ` ${KEY}\n`,
    );

    // The silent provider keeps its check waiting, and the window goes on working.
    await window.go("providers");
    await window.click("Check", '[data-name="Anthropic"]');
    await window.sees("The key works");
    assert.deepEqual(
      (await window.run("return window.checks")).map(({ verdict }) => verdict),
      cases.map((expected) => expected[3]),
    );
    assert.ok(!services.seen.some(({ address }) => address === "elsewhere"));
  },
);

scenario(
  "a provider is connected by region while offline, and removing one leaves Fermi able to start",
  { files: ready() },
  async ({ window, home, services }) => {
    services.stop();
    await window.go("providers");
    await window.click("Moonshot Kimi");
    await window.select("Region or plan", "Kimi (China)");
    await window.paste("API key", "two words");
    await window.sees("spaces inside");
    await window.paste("API key", "Bearer sk-marker3333333333333333");
    await window.click("Check");
    await window.sees("could not be checked");
    await window.click("Connect");
    await window.saved("Connected Kimi (China)");
    await window.menu("Anthropic", "Remove");
    await window.confirm("Fermi will start with Kimi K2.6");
    await window.saved("Removed Anthropic");
    assert.deepEqual(
      [home.inspect().effective.model, home.read(ENV)],
      ["kimi-cn:kimi-k2.6", "FERMI_KIMI_CN_API_KEY=sk-marker3333333333333333\n"],
    );
    await window.undo();
    assert.equal(home.inspect().effective.providers.anthropic.key_ends_with, "a1b2");
  },
);

scenario(
  "a custom provider is added from a pasted endpoint, and its key goes to no other host",
  { files: ready() },
  async ({ window, home, services }) => {
    services.routes["llm.example/v1/models"] = ({ headers }) =>
      headers.authorization === `Bearer ${SECOND_KEY}`
        ? [200, { data: [{ id: "big", max_model_len: 200000 }, { id: "small" }] }]
        : [401, {}];
    await window.go("providers");
    await window.click("Add custom provider");
    await window.paste("Name", "My LLM");
    await window.paste("Address", "https://llm.example/v1/chat/completions");
    await window.click("Use https://llm.example/v1");
    await window.sees("requests to https://llm.example/v1/chat/completions");
    await window.paste("API key", SECOND_KEY);
    await window.click("Find models");
    await window.click("Sees images");
    await window.click("Save");
    await window.saved("Connected My LLM");
    const entry = home.json(SETTINGS).providers["my-llm"];
    assert.deepEqual(
      [entry.api_key, entry.models.map(({ id, multimodal }) => [id, multimodal])],
      [
        "${FERMI_CUSTOM_MY_LLM_KEY}",
        [
          ["big", undefined],
          ["small", true],
        ],
      ],
    );

    await window.menu("My LLM", "Edit");
    await window.paste("Address", "https://other.example/v1");
    await window.click("Find models");
    await window.sees("HTTP 404");
    assert.equal(services.seen.at(-1).headers.authorization, "Bearer local");
  },
);

scenario(
  "spare keys live in a real keychain, and replacing a key keeps the old one",
  { files: ready(), prepare: startKeychain },
  async ({ window, home }) => {
    await window.go("providers");
    await window.menu("Anthropic", "Replace the key");
    await window.paste("API key", SECOND_KEY);
    await window.click("Save");
    await window.click("Save anyway");
    await window.saved("Updated Anthropic");
    await window.menu("Anthropic", "Spare keys");
    await window.paste("Name", "Work");
    await window.click("Add");
    await window.sees("In use", '[data-name="Work"]');
    await window.paste("Name", "Half typed");
    await window.click("Use this key", '[data-name="Previous key"]');
    await window.sees("In use", '[data-name="Previous key"]');
    assert.equal(await window.run("return driven.find('Name', 'input').value"), "Half typed");
    assert.equal(home.read(ENV), `ANTHROPIC_API_KEY=${KEY}\n`);
    assert.deepEqual(home.holding(SECOND_KEY), []);

    await window.click("Close");
    await window.click("Discard");
    lockKeychain(window.desktop);
    await window.menu("Anthropic", "Spare keys");
    await window.sees("keychain is locked");
  },
);

scenario("with no keychain, it says so and all else works", { files: ready() }, async ({ window, home }) => {
  await window.go("providers");
  await window.menu("Anthropic", "Replace the key");
  await window.sees("no system keychain");
  await window.paste("API key", SECOND_KEY);
  await window.click("Save");
  await window.click("Save anyway");
  await window.saved("Updated Anthropic");
  assert.equal(home.inspect().effective.providers.anthropic.key_ends_with, "c3d4");
});

scenario(
  "other variables are masked until asked for",
  { files: ready(), showsSecrets: true },
  async ({ window, home }) => {
    await window.go("providers");
    await window.click("Other variables");
    await window.click("Add variable");
    await window.paste("Name", "MY_TOKEN");
    await window.paste("Value", "marker-value-9876");
    await window.click("Save");
    await window.sees("••••9876", '[data-name="MY_TOKEN"]');
    assert.doesNotMatch((await window.run("return driven.received")).join(), /marker/);
    await window.click("Show");
    await window.sees("marker-value-9876");
    await window.menu("MY_TOKEN", "Remove");
    await window.confirm();
    await window.saved("Removed");
    assert.doesNotMatch(home.read(ENV), /MY_TOKEN/);
  },
);

scenario(
  "Models offers only the levels that a model has, and a project's level counts",
  { files: { ...ready(), "~/.fermi/state/model-selection.json": { thinking_level: "max" } }, project: true },
  async ({ window, home }) => {
    await window.go("models");
    assert.doesNotMatch(await window.text('[data-key="thinking_level"]'), /Very high/);
    await window.click("Low", '[data-key="thinking_level"]');
    await window.saved("Thinking: Low");
    await window.click("Model for simple tasks:");
    await window.click("Claude Haiku 4.5");
    await window.select("Thinking level of “Model for simple tasks”", "Medium");
    await window.saved("Claude Haiku 4.5 · Medium");
    await window.click("reviewer:");
    await window.click("Claude Opus 4.7");
    await window.saved("reviewer");
    const { effective, problems } = home.inspect();
    assert.deepEqual(
      [
        effective.thinking_level,
        effective.model_tiers.low.thinking_level,
        effective.agent_models.reviewer.model_id,
        problems,
      ],
      ["low", "medium", "claude-opus-4-7", []],
    );
  },
);

scenario(
  "a custom provider's check speaks only for the key and address that were checked",
  { files: ready() },
  async ({ window, services }) => {
    services.routes["llm.example/v1/models"] = ({ headers }) =>
      headers.authorization === `Bearer ${SECOND_KEY}` ? [200, { data: [{ id: "big" }] }] : [401, {}];
    await window.go("providers");
    await window.click("Add custom provider");
    for (const [field, other] of [
      ["API key", KEY],
      ["Address", "https://other.example/v1"],
    ]) {
      await window.paste("Address", "https://llm.example/v1");
      await window.paste("API key", SECOND_KEY);
      await window.click("Check");
      await window.sees("The key works");
      await window.paste(field, other);
      assert.doesNotMatch(await window.text(), /The key works/);
    }
  },
);
