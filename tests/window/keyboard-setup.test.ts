// The main jobs with no pointer and no scripted focus.
import assert from "node:assert/strict";
import { until } from "../support/desktop.ts";
import { KEY, SETTINGS } from "../support/home.ts";
import { staysInPage, tabTo } from "../support/keyboard.ts";
import { scenario } from "../support/scenario.ts";
import { KEYS, type Window } from "../support/window.ts";

async function search(window: Window, page: string): Promise<void> {
  await window.press(KEYS.control, "k");
  await window.keys(`${page}${KEYS.enter}`);
  await window.sees(page, "h1");
  await window.settled();
  await staysInPage(window, `going to ${page}`);
}

scenario(
  "a key, a project, a problem, a model and an undo need only the keyboard",
  {
    files: {
      "project/.fermi/settings.json": {
        mcp_servers: { tracker: { command: "sh", env: { TOKEN: "${TRACKER_TOKEN}" } } },
      },
    },
    before: (home) => home.known(home.project),
  },
  async ({ window, home }) => {
    await window.settled();
    await tabTo(window, /^API key/);
    await window.keys(KEY);
    await window.sees("sent only to Anthropic");
    await window.keys(KEYS.enter);
    await window.sees("Fermi is not installed");
    await staysInPage(window, "connecting");

    await window.press(KEYS.shift, KEYS.tab);
    await window.press(KEYS.shift, KEYS.tab);
    await window.keys(KEYS.enter);
    await window.sees("shop-api", "[role=option]");
    await window.keys(`shop${KEYS.enter}`);
    await window.sees("shop-api", "header");
    await staysInPage(window, "opening a project");

    await tabTo(window, /TRACKER_TOKEN/);
    await window.keys(`marker-0123456789${KEYS.enter}`);
    await window.saved("TRACKER_TOKEN");
    await until(() => window.run("return !document.querySelector('main input')"), "the field to go");
    await staysInPage(window, "supplying a token");

    await search(window, "Models");
    await tabTo(window, /Claude|^Model/);
    await window.keys(KEYS.enter);
    await window.sees("Haiku", "[role=option]");
    await window.keys(`haiku${KEYS.enter}`);
    await window.saved("Haiku");
    await staysInPage(window, "picking a model");
    const model = (): string => home.inspect().effective.model;
    assert.match(model(), /haiku/);

    await search(window, "History");
    await tabTo(window, /^Undo this change/);
    await window.keys(KEYS.enter);
    await window.saved("Undid");
    await staysInPage(window, "undoing");
    assert.doesNotMatch(model(), /haiku/);
    assert.ok(home.json(SETTINGS).providers.anthropic);
  },
);
