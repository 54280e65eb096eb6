// Things done in the real window, each timed inside it from the click to the frame that shows the result.
import { sleep } from "../tests/support/desktop.ts";
import { type Home, SETTINGS } from "../tests/support/home.ts";
import { offline, Window } from "../tests/support/window.ts";
import { median, percentile } from "./statistics.ts";

const PAGES =
  "providers models general compare profiles mcp skills hooks agents permissions memory history about overview".split(
    " ",
  );
const ROUNDS = 7;
const CHANGES = 40;

const click = (name: string, within = "main"): string =>
  `driven.find(${JSON.stringify(name)}, "button", ${JSON.stringify(within)}).click()`;
const typed = (selector: string, text: string): string =>
  `const field = $(${JSON.stringify(selector)}); field.value = "${text}"; field.dispatchEvent(new Event("input", { bubbles: true }))`;

export async function actions(home: Home): Promise<Record<string, number>> {
  // A release build takes no detour, so its look for local servers is pointed at a server of our own.
  const [settings, base_url] = [home.json(SETTINGS), await offline()];
  for (const id of ["ollama", "omlx", "lmstudio"]) {
    settings.providers[id] = { base_url, models: [{ id: "local", context_length: 131072 }] };
  }
  home.write({ [SETTINGS]: settings });
  const window = await Window.open(home, { project: true });
  const times: Record<string, number[]> = {};

  async function time(name: string, action: string, done = "true"): Promise<void> {
    await sleep(80);
    const elapsed = await window.run(`
      const $ = (selector) => document.querySelector(selector);
      const isDone = () => !$("[aria-busy=true]") && (${done});
      const began = performance.now();
      ${action};
      await Promise.resolve();
      while (!isDone()) await new Promise((changed) => new MutationObserver((_, watch) => changed(watch.disconnect())).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true }));
      await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
      return performance.now() - began`);
    (times[name] ??= []).push(elapsed);
  }

  try {
    await window.run("driven.records = false");
    await sleep(2500);
    for (let round = 0; round < ROUNDS; round++) {
      for (const page of PAGES) {
        await time(`Open ${page}`, `$("[data-go=${page}]").click()`, `$("[data-page=${page}]")`);
        if (
          ["mcp", "skills", "permissions"].includes(page) &&
          (await window.run("return Boolean(document.querySelector('[type=search]'))"))
        ) {
          await time(`Filter ${page}`, typed("[type=search]", ["re", "invoice", "ba ti"][round % 3] ?? ""));
        }
        if (page !== "compare") continue;
        await time("Open the table of layers", click("Table"), `$("tr[data-key]")`);
        await window.click("Technical details");
        await time("Open the aligned text", click("Text"), `$("[role=table]")`);
        await window.click("Technical details");
        await time("Open across projects", click("Across projects"), `$("tr[data-name]")`);
        await window.click("Differences");
      }
      await time("Open search", click("Search", "nav"), `$("dialog")`);
      await time("Type in search", typed("dialog input", "theme"));
      await window.run("document.querySelector('dialog').dispatchEvent(new Event('cancel'))");
    }
    await window.go("general");
    await window.click("Automatic", '[data-key="theme_mode"]');
    await window.saved("Automatic");
    for (let round = 0; round < CHANGES; round++) {
      const [label, row] = [round % 2 ? "Dark" : "Light", '[data-key="theme_mode"]'];
      await window.run(`driven.find("${label}", "button", args[0])`, row);
      await time(
        "change",
        click(label, row),
        `$('${row} [aria-pressed=true]').textContent.trim() === "${label}" && $(".toast")?.textContent.includes("${label}")`,
      );
    }
  } finally {
    await window.close();
  }
  const { change = [], ...others } = times;
  return {
    ...Object.fromEntries(Object.entries(others).map(([name, values]) => [name, median(values)])),
    "Change a setting": median(change),
    "Change a setting, 95th percentile": percentile(change, 0.95),
  };
}
