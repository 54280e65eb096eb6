// Providers, Compare and Profiles in plain words: logos, names, and what stays one click away.
import assert from "node:assert/strict";
import { until } from "../support/desktop.ts";
import { ENV, Home, ready, SETTINGS } from "../support/home.ts";
import { typicalHome } from "../support/homes.ts";
import { scenario } from "../support/scenario.ts";
import { KEYS } from "../support/window.ts";

scenario(
  "providers have logos, and the main action connects one by keyboard",
  { files: ready() },
  async ({ window }) => {
    await window.go("providers");
    const isDrawn = "return document.querySelector('[data-name=Anthropic] img')?.naturalWidth > 0";
    await until(() => window.run(isDrawn), "the logo");
    await window.sees(/Ollama\s+Not running/, ".brands");
    assert.doesNotMatch(await window.text("main"), /\.env/);
    await window.run("document.querySelector('main .primary').focus()");
    await window.press(KEYS.enter);
    await window.type("Search providers", `qwen singa${KEYS.enter}`);
    await window.sees("sent only to Qwen (Singapore)");
    await window.click("Cancel");
    await window.click("Technical details");
    await window.sees("from ~/.fermi/.env", "[data-name=Anthropic]");
  },
);

scenario(
  "in Chinese a provider has its Chinese name wherever models are chosen",
  { files: { [ENV]: "FERMI_QWEN_API_KEY=sk-marker-0123456789\n" } },
  async ({ window }) => {
    const appearance = { language: "zh-CN", theme: null, details: false };
    await window.call("set_appearance", { appearance });
    const { usable, lists } = await window.call("models", { layer: "global" });
    assert.deepEqual([usable[0][0], lists[0].name], ["通义千问（中国大陆）", "通义千问（中国大陆）"]);
    assert.equal((await window.call("frame")).verdict.detail.args.provider, "通义千问（中国大陆）");
  },
);

scenario(
  "a variable opens with its value, masked",
  { files: { ...ready(), [ENV]: `${ready()[ENV]}MY_TOKEN=marker-old\n` }, showsSecrets: true },
  async ({ window, home }) => {
    await window.go("providers");
    await window.click("Other variables");
    await window.menu("MY_TOKEN", "Change the value");
    const value = "return document.querySelector('dialog [type=password]')?.value";
    assert.equal(await until(() => window.run(value)), "marker-old");
    await window.keys(`${KEYS.end}er${KEYS.enter}`);
    await until(() => home.read(ENV).includes("MY_TOKEN=marker-older\n"));
  },
);

function namesakes(): Home {
  const home = new Home(ready());
  for (const folder of ["~/work/api", "~/a/old/api", "~/b/old/api", "~/work/site"]) {
    home.write({ [`${folder}/README`]: "" });
    home.known(home.path(folder));
  }
  return home;
}

scenario("projects of one name are told apart", { home: namesakes }, async ({ window }) => {
  const names = (await window.call("projects")).map(({ name }: { name: string }) => name);
  assert.deepEqual(names, ["api (a/old)", "api (b/old)", "api (work)", "site"]);
  await window.go("compare");
  await window.click("Across projects");
  await window.click("api (b/old)");
  await window.sees("api (b/old)", "header");
  await window.sees("works the same as your usual setup");
});

scenario(
  "Compare marks what a project runs, and keeps the command one click away",
  { home: typicalHome, project: true, size: [800, 560] },
  async ({ window, home }) => {
    const { command } = home.json("project/.fermi/settings.json").mcp_servers.postgres;
    await window.go("compare");
    await window.sees("Runs a program", "[data-name=postgres]");
    assert.ok(!(await window.text("main")).includes(command));
    assert.equal(await window.run("return driven.find('Text', 'button')"), null);
    await window.click("postgres");
    await window.sees(command, "[data-name=postgres]");
    const brokenWords = `return [...document.querySelectorAll("main code")].flatMap((code) => [...code.childNodes])
      .flatMap((node) => [...(node.nodeType === 3 ? node.data : "").matchAll(/\\w+/g)].filter((word) => {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        return range.getBoundingClientRect().height > 24;
      }).map(String))`;
    assert.deepEqual(await window.run(brokenWords), []);
  },
);

scenario(
  "a slider in a cell stays open from one arrow key to the next",
  { files: ready() },
  async ({ window, home }) => {
    await window.go("compare");
    await window.click("Table");
    await window.click("Context budget", "[data-key=context_budget_percent]");
    for (const percent of [99, 98]) {
      await window.press(KEYS.down);
      await until(() => home.json(SETTINGS).context_budget_percent === percent, `${percent}%`);
      await until(() => window.run("return Boolean(document.querySelector('.toast'))"), "the toast");
    }
  },
);

scenario(
  "cancelling the folder dialog keeps the folder",
  { files: { ...ready(), "~/crew/README": "" } },
  async ({ window, home }) => {
    await window.go("compare");
    await window.click("Table");
    await window.click("Try for one launch");
    await window.click("Choose");
    await window.pickInDialog(home.path("~/crew"));
    await window.sees("~/crew");
    const calls = await window.run("return driven.received.length");
    await window.click("Choose");
    const find = (): string => window.xdotool("search", "--onlyvisible", "--name", "Select|Open").trim();
    const dialog = await until(find, "the folder dialog");
    window.xdotool(
      "windowmove",
      dialog,
      "0",
      "0",
      "mousemove",
      "400",
      "300",
      "windowfocus",
      "--sync",
      dialog,
      "key",
      "Escape",
    );
    await until(
      () => window.run("return driven.received.slice(args[0]).includes('null')", calls),
      "the answer",
    );
    await window.settled();
    await window.sees("~/crew");
  },
);
