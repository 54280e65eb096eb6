// A walk through every page and its main dialogs, in any language.
import type { Window } from "./window.ts";

/** For each page, the buttons to press in turn, by message key. Each list starts from the page again. */
const STOPS: Record<string, string[][]> = {
  overview: [["word.search"], ["frame.project_named"], ["way.where"]],
  providers: [
    ["providers.connect_one"],
    ["providers.add_custom", "providers.add_model"],
    ["MiniMax"],
    ["relay.title"],
    ["proxy.change"],
    ["variables.title", "form.add_variable"],
  ],
  models: [["tier.high"]],
  general: [],
  compare: [
    ["postgres"],
    ["compare.table", "setting.context_budget_percent"],
    ["compare.table", "compare.try_launch"],
    ["compare.projects"],
    ["frame.details", "compare.text"],
    ["compare.text", "word.edit_named"],
    ["frame.details"],
  ],
  profiles: [["profiles.first"], ["profiles.first", "word.save"], ["profiles.apply", "profiles.apply_some"]],
  mcp: [
    ["mcp.add"],
    ["mcp.add", "Brave Search"],
    ["mcp.add", "gallery.title.files", "gallery.name_and_command"],
    ["mcp.add", "mcp.way.paste"],
    ["mcp.add", "mcp.way.import"],
    ["mcp.add", "mcp.add_by_hand", "form.add_variable"],
    ["mcp.what_it_runs"],
    ["word.actions_for"],
  ],
  // The whole name of a skill would find its switch, not its row.
  skills: [
    ["skills.new"],
    ["skills.install_more"],
    ["skills.install_more", "skills.from_tools"],
    ["config-"],
  ],
  hooks: [
    ["hooks.new"],
    ["hooks.new", "recipe.block_commands"],
    ["hooks.new", "recipe.protect_files"],
    ["hooks.new", "recipe.notify"],
    ["hooks.new", "recipe.own"],
    ["hooks.new", "recipe.own", "hooks.more"],
  ],
  agents: [["agents.new"], ["agents.new", "starter.docs_writer", "agents.more"], ["agents.prompts"]],
  permissions: [
    ["value.permission_mode.yolo"],
    ["ruleset.tests_and_builds"],
    ["permissions.new"],
    ["permissions.new", "permissions.kind.tool", "toolpicker.choose"],
  ],
  memory: [["editor.preview"], ["memory.combined"]],
  moving: [["Claude Code"], ["bring.export"]],
  history: [["history.view"], ["history.clear"]],
  about: [],
};

/** Gives the stops whose first button this home does not show. */
export async function tour(window: Window, look: (place: string) => Promise<void>): Promise<string[]> {
  const missed: string[] = [];
  const messages: Record<string, string> = await window.run(
    "return JSON.parse(boot.textContent).wording.messages",
  );
  for (const [page, stops] of Object.entries(STOPS)) {
    await window.go(page);
    await look(page);
    for (const keys of stops) {
      const labels = keys.map((key) =>
        (messages[key] ?? key).replace(/\{.*\}/, key === "word.actions_for" ? "browser" : "").trim(),
      );
      if (!(await window.run("return Boolean(driven.find(args[0], 'button'))", labels[0]))) {
        missed.push(`${page}: ${keys.join(", ")}`);
        continue;
      }
      for (const label of labels) await window.click(label);
      await window.settled();
      await look(`${page}-${keys.at(-1)}`);
      await window.run(
        "for (const dialog of document.querySelectorAll('dialog')) dialog.dispatchEvent(new Event('cancel'))",
      );
      if (!(await window.text()).includes(messages["unsaved.question"] ?? "")) continue;
      await look(`${page}-unsaved.question`);
      await window.click(messages["unsaved.discard"] ?? "");
    }
  }
  return missed;
}
