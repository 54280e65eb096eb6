// Overview, problems solved where they are shown, and History.
import assert from "node:assert/strict";
import { until } from "../support/desktop.ts";
import { standInFermi } from "../support/fermi.ts";
import { PROVIDERS, ready, SETTINGS } from "../support/home.ts";
import { scenario } from "../support/scenario.ts";

const needing = (variable: string): object => ({ command: "sh", env: { TOKEN: `\${${variable}}` } });
const TOPS = "return [...document.querySelectorAll('main h2')].map((h) => h.getBoundingClientRect().top)";

scenario(
  "nothing on Overview moves when the login shell answers",
  {
    project: true,
    files: {
      ...ready(),
      "~/.profile": "while [ ! -f ~/go ]; do sleep 0.1; done\nexport WIKI_TOKEN=marker-0123456789\n",
      "project/.fermi/settings.json": {
        mcp_servers: { tracker: needing("TRACKER_TOKEN"), wiki: needing("WIKI_TOKEN") },
      },
      "private/0197a3c0-0000-7000-8000-000000000001/meta.json": { summary: "Fix the cart", turn_count: 3 },
    },
    waitsForShell: false,
    before: (home) => standInFermi(home),
  },
  async ({ window, home }) => {
    await window.sees("Checking…", "[data-name=WIKI_TOKEN]");
    assert.match(await window.run("return boot.textContent"), /Fix the cart/);
    const before = await window.run(TOPS);
    home.write({ "~/go": "" });
    await window.sees("Found", "[data-name=WIKI_TOKEN]");
    await window.sees("Save", "[data-name=TRACKER_TOKEN]");
    assert.deepEqual(await window.run(TOPS), before);
    assert.equal(await window.run("return document.querySelectorAll('main .primary').length"), 1);
  },
);

scenario(
  "a token, a program and a key are supplied where their problems are shown",
  {
    files: ready({
      providers: { ...PROVIDERS, openai: { api_key_env: "OPENAI_API_KEY" } },
      mcp_servers: { tracker: needing("TRACKER_TOKEN"), docs: { command: "uvx", env: { PATH: "/nowhere" } } },
    }),
  },
  async ({ window, home }) => {
    await window.click("Connect…");
    await window.sees("Connect OpenAI");
    await window.click("Cancel");

    await window.go("mcp");
    assert.doesNotMatch(await window.text(), /settings\.json/);
    await window.click("Where?");
    await window.sees(/settings\.json, line \d+/);
    await window.click("Get uv");
    await until(
      () => home.read(`${home.root}/opened`).startsWith("https://docs.astral.sh/uv"),
      "the browser",
    );

    await window.paste("The token TRACKER_TOKEN", "marker-0123456789");
    await window.click("Save");
    await until(() => home.read("~/.fermi/.env").includes("TRACKER_TOKEN=marker-0123456789"), "the save");
    await until(async () => !(await window.text()).includes("which is not set"), "the problem to go");

    await window.go("history");
    await window.sees(/Today[^]*Key or variable · All projects/);
    await window.click("Undo this change");
    await window.sees("Redo the change");
    assert.doesNotMatch(home.read("~/.fermi/.env"), /TRACKER_TOKEN/);
  },
);

scenario(
  "a test that reaches no service says so once, in the window's words",
  {
    before(home, services) {
      services.routes["lab/v1/chat/completions"] = (_, response) => void response.destroy();
      standInFermi(home);
      const models = [{ id: "m", context_length: 128000 }];
      const lab = { custom: true, base_url: `${services.url}/lab/v1`, models };
      home.write({ [SETTINGS]: { providers: { lab } } });
    },
  },
  async ({ window }) => {
    await window.click("Send a test message");
    await window.sees("Fermi could not reach the service.");
    assert.doesNotMatch(await window.text(), /Connection error/);
    await window.click("Fermi’s own words");
    await window.sees("Connection error");
  },
);
