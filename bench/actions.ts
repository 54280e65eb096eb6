// Things done in the real window, each timed inside it from the click to the frame that shows the result.
import { rmSync } from "node:fs";
import { sleep, until } from "../tests/support/desktop.ts";
import { type Home, SETTINGS, skill } from "../tests/support/home.ts";
import { KEYS, offline, Window } from "../tests/support/window.ts";
import { median, percentile } from "./statistics.ts";

const PAGES =
  "providers models general compare profiles mcp skills hooks agents permissions memory history about overview".split(
    " ",
  );
const ROUNDS = 7;
const CHANGES = 40;

const click = (name: string, within = "main"): string =>
  `driven.find(${JSON.stringify(name)}, "button", ${JSON.stringify(within)}).click()`;
const typed = (selector: string, text: string, inputType = "insertText"): string =>
  `const field = $(${JSON.stringify(selector)}); field.value = ${JSON.stringify(text)}; field.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "${inputType}" }))`;
const has = (selector: string): string => `$(${JSON.stringify(selector)})`;
const says = (selector: string, words: string): string =>
  `${has(selector)}?.textContent.includes("${words}")`;

/** Runs `action` in the page, and notes under `name` how long it took until `done` held and was painted. */
type Time = (name: string, action: string, done?: string) => Promise<void>;

const README_SERVER = JSON.stringify({
  mcpServers: { notes: { command: "npx", args: ["-y", "notes-mcp"], env: { NOTES_TOKEN: "<your token>" } } },
});

async function dialogs(window: Window, time: Time): Promise<void> {
  await window.go("mcp");
  await time("Open the server gallery", click("Add server"), has("dialog li"));
  await window.click("Paste");
  await time(
    "Read a pasted server",
    typed("dialog textarea", README_SERVER, "insertFromPaste"),
    has("dialog [data-name=notes]"),
  );
  await window.click("Cancel");

  await window.go("skills");
  await time("Open the skill collections", click("Get skills"), has("dialog li"));
  await window.click("Cancel");

  await window.go("hooks");
  await time("Open the hook recipes", click("New hook"), has("dialog li"));
  await window.click("Close");

  await window.go("permissions");
  await window.click("New rule");
  // The first click asks for the tools, so both are timed.
  const bothClicks = `${click("A whole tool", "form")}; await Promise.resolve(); ${click("Choose a tool", "form")}`;
  await time("Open the tool picker", bothClicks, has("[role=option]"));
  await window.press(KEYS.escape);
  await window.click("Cancel");

  await window.go("providers");
  await time("Open the proxy settings", click("Change…"), has("dialog [aria-pressed=true]"));
  await window.click("Cancel");
}

/** Each is undone, so that every round starts alike. */
async function switches(window: Window, time: Time): Promise<void> {
  async function flip(name: string, page: string, row: string): Promise<string> {
    const control = `${row} [role=switch]`;
    await window.go(page);
    const was = await window.run(
      `document.querySelector(".toast > :last-child")?.click(); return document.querySelector(args[0]).ariaChecked`,
      control,
    );
    const isAsBefore = `${has(control)}.ariaChecked === "${was}"`;
    await time(name, `${has(control)}.click()`, `${has(".toast")} && !(${isAsBefore})`);
    return isAsBefore;
  }

  await flip("Switch a rule set on", "permissions", "[data-set=no_sudo]");
  await window.undo();
  await flip("Switch a server off", "mcp", "li[data-name]");
  await window.undo();
  const isAsBefore = await flip("Switch a skill off", "skills", "li[data-name]");
  await time("Undo", click("Undo", ".toast"), `${says(".toast", "Undid")} && ${isAsBefore}`);
}

async function projects(window: Window, time: Time): Promise<void> {
  await window.go("overview");
  for (const name of ["billing-deploy-0", "shop-api"]) {
    await window.click("Project:");
    await window.paste("Find a project", name);
    const parts = [says("header", name), says("main", "usual setup"), says("main", "Recent conversations")];
    await time("Switch project", `${has("[role=option]")}.click()`, parts.join(" && "));
  }
}

/** Claude Code has 30 skills, 10 commands, 10 rules and a server, in a home of any size. */
async function checklist(window: Window, time: Time): Promise<void> {
  const { home } = window;
  const names = (count: number, kind: string): string[] =>
    Array.from({ length: count }, (_, n) => `${kind}-${n}`);
  home.write({
    ...Object.fromEntries([
      ...names(30, "skill").map((name) => [`~/.claude/skills/${name}/SKILL.md`, skill(name)]),
      ...names(10, "command").map((name) => [`~/.claude/commands/${name}.md`, "Fix $ARGUMENTS.\n"]),
    ]),
    "~/.claude/settings.json": { permissions: { allow: names(10, "tool").map((name) => `Bash(${name}:*)`) } },
    "~/.claude.json": README_SERVER,
  });
  await window.go("moving");
  await time("Open the import checklist", click("Claude Code"), has("dialog [data-sort=skill] li"));
  const box = has("dialog [data-sort=skill] li[data-name] input");
  await window.run("document.querySelector('dialog [data-sort=skill] li[data-name] input').click()");
  await time("Tick a line of the checklist", `${box}.click()`, says("dialog [data-sort=skill]", "30 of 30"));
  await window.click("Cancel");
  for (const name of ["~/.claude", "~/.claude.json"]) rmSync(home.path(name), { recursive: true });
}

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
        await until(
          () => window.run(`return Boolean(driven.find("Text", "button", "main"))`),
          "the Text tab",
        );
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
    for (const part of [dialogs, switches, projects, checklist])
      for (let round = 0; round < ROUNDS; round++) await part(window, time);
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
