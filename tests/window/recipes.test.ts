// Hooks that need no script, and the starting points of an agent.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { converse } from "../support/conversation.ts";
import { until } from "../support/desktop.ts";
import { REAL_RELEASE } from "../support/fermi.ts";
import { type Home, ready } from "../support/home.ts";
import { scenario } from "../support/scenario.ts";
import { KEYS, type Window } from "../support/window.ts";

const inProject = { files: ready(), project: true };

async function addRecipe(window: Window, title: string, field: string, words: string): Promise<void> {
  await window.click("New hook");
  await window.click(title);
  await window.paste(field, words);
  await window.click("Save");
  await window.sees("Make this change");
  assert.doesNotMatch(await window.text(), /runs: /);
  await window.confirm(words.split("\n")[0]);
  await window.saved("Added");
}

scenario(
  "a recipe is described in a sentence, and opens in its own form",
  inProject,
  async ({ window, home }) => {
    await window.go("hooks");
    await window.click("All projects");
    await addRecipe(window, "Block commands", "Text to block", "git push\nrm -rf");
    await addRecipe(window, "Block commands", "Text to block", "shred");
    await window.sees("Blocks commands that contain “git push”, “rm -rf”", "main");
    await window.menu("Blocked commands 2", "Edit");
    await window.paste("Text to block", "shred\ndd if=");
    await window.click("Save");
    await window.confirm("“shred”, “dd if=”");
    await window.saved("Edited");
    const folder = "~/.fermi/hooks/blocked-commands-2";
    assert.deepEqual(home.json(`${folder}/hook.json`).args.slice(-3), ["block-commands", "shred", "dd if="]);

    home.write({ [`${folder}/runner.ts`]: "// Somebody else's." });
    await window.sees("--no-env-file", '[data-name="Blocked commands 2"]');
  },
);

const CLAUDES = {
  hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "echo one" }] }] },
};

scenario(
  "an imported hook opens on its original command",
  { files: { ...ready(), "~/.claude/settings.json": CLAUDES } },
  async ({ window, home }) => {
    assert.equal(home.cli(["import", "claude-code"]).status, 0);
    const [name = ""] = Object.keys(home.inspect().effective.hooks);
    const args = (): string[] => home.json(`~/.fermi/hooks/${name}/hook.json`).args;
    const before = args();
    await window.go("hooks");
    await window.menu(name, "Edit");
    assert.equal(await window.run("return driven.find('Command', 'input').value"), "echo one");
    await window.paste("Command", "echo 'two words' | cat");
    await window.click("Save");
    await window.confirm();
    await window.saved("Edited");
    assert.deepEqual(args(), before.with(-1, "echo 'two words' | cat"));
  },
);

scenario(
  "an agent starts from an example, and gets a knowledge file",
  inProject,
  async ({ window, home }) => {
    await window.go("agents");
    await window.click("All projects");
    await window.click("New agent");
    await window.paste("Name", "mine");
    await window.click("Researcher");
    await window.click("Test writer");
    await window.click("Save");
    await window.saved("Added mine");
    const folder = "~/.fermi/agent_templates/mine";
    assert.match(home.read(`${folder}/agent.yaml`), /Writes tests[^]*tool_tier: reversible/);
    assert.match(home.read(`${folder}/system_prompt.md`), /^You write tests/);

    await window.menu("mine", "Edit");
    await window.click("Knowledge files");
    await window.type("Name of a new file", "style.txt");
    await window.press(KEYS.enter);
    await window.sees("style.txt", 'dialog [data-name="style.txt"]');
    assert.ok(home.exists(`${folder}/knowledge/style.txt`));
    assert.deepEqual(home.inspect().problems, []);
  },
);

/** What the stand-in model asks for in its first answer. */
const CALLS = [
  ["bash", { command: "touch forbidden-1", timeout: 10 }],
  ["bash_background", { command: "touch forbidden-2" }],
  ["bash", { command: "touch allowed", timeout: 10 }],
  ["read_file", { path: "vault/plan.txt" }],
  ["grep", { pattern: "treasure", output_mode: "content" }],
  ["bash", { command: "cat vault/plan.txt", timeout: 10 }],
  ["write_file", { path: "vault/new.txt", content: "x" }],
  ["read_file", { path: "open.txt" }],
  ["spawn", { id: "scout", template: "explorer", task: "Look.", mode: "oneshot" }],
] as const;

for (const layer of REAL_RELEASE ? ["All projects", "This project, shared"] : []) {
  scenario(
    `the real Fermi follows each recipe in ${layer}`,
    {
      files: {
        ...ready(),
        "project/vault/plan.txt": "The treasure is under the oak.",
        "project/open.txt": "Open to all.",
      },
      project: true,
      before(home: Home) {
        execFileSync("tar", ["-xzf", String(REAL_RELEASE), "-C", home.bin]);
        home.program("notify-send", `printf '%s\\n' "$@" > ${home.project}/told`, home.bin);
      },
    },
    async ({ window, home }) => {
      await window.go("hooks");
      await window.click(layer);
      await addRecipe(window, "Block commands", "Text to block", "touch forbidden\n--force");
      await addRecipe(window, "Keep Fermi", "Files or folders", "vault\n.env\n~/.ssh");
      await addRecipe(window, "Tell me", "What the notification says", "Done $(touch run)");
      await addRecipe(window, "Add a reminder", "Reminder", "Answer in haiku.");
      assert.deepEqual(home.inspect().problems, []);
      await window.menu("Blocked commands", "Edit");
      await window.click("Try it");
      await window.paste("A command to check", "git push --force");
      await window.click("Run");
      await window.sees("Fermi would block");

      const isDone = (sent: string): boolean => sent.includes("Open to all.") && home.exists("project/told");
      const sent = (await converse(home, CALLS, isDone)).join();
      const made = ["forbidden-1", "forbidden-2", "allowed", "vault/new.txt", "run"];
      assert.deepEqual(
        made.filter((name) => home.exists(`project/${name}`)),
        ["allowed"],
      );
      assert.match(sent, /Answer in haiku\./);
      assert.match(sent, /Search a folder that does not hold it/);
      assert.doesNotMatch(sent, /under the oak/);
      assert.match(home.read("project/told"), /^--app-name=Fermi\n--\nDone \$\(touch run\)\nscout · /);
    },
  );
}

const TWIN = { id: "twin", context_length: 64000 };
const LAB = { custom: true, base_url: "https://lab.example/v1", api_key: "none", models: [TWIN, TWIN] };

scenario(
  "an agent's form opens although a provider lists a model twice",
  { files: ready({ providers: { lab: LAB }, default_model: "lab:twin" }) },
  async ({ window }) => {
    await window.go("agents");
    await window.click("New agent");
    await window.unfold();
    await until(
      () => window.run("return Boolean(document.querySelector('option[value$=twin]'))"),
      "the model",
    );
  },
);
