// Typed text is never lost unasked.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { until } from "../support/desktop.ts";
import { PROVIDERS, ready, skill } from "../support/home.ts";
import { scenario } from "../support/scenario.ts";
import { KEYS } from "../support/window.ts";

const QUESTION = "Discard what you typed?";
const inProject = { files: { ...ready(), "~/other/a": "" }, project: true };
const marked = (window) =>
  window.run(
    `return [...document.querySelectorAll('nav [role=img][aria-label="Has unsaved text"]')].map((mark) => mark.closest("button").dataset.go)`,
  );
const closed = (window) => until(() => window.run("return !document.querySelector('dialog')"), "no dialog");
const valueOf = (window, name) => window.run("return driven.find(args[0], 'input, textarea').value", name);
const nothingKept = (window) => until(async () => (await window.call("unsaved")).length === 0, "no draft");

scenario(
  "a changed form asks before it closes, and an untouched one does not",
  inProject,
  async ({ window }) => {
    for (const [page, open, change] of [
      ["providers", "DeepSeek", () => window.paste("API key", "sk-marker-typed")],
      ["providers", "Add variable", () => window.type("Name", "A")],
      ["mcp", "Add server", () => window.click("Paste").then(() => window.paste("Paste from", "half"))],
      ["hooks", "Run my own script", () => window.select("When it runs", "When Fermi quits")],
      ["permissions", "New rule", () => window.type("Command", "git")],
      ["skills", "New skill", () => window.paste("Instructions", "Steps")],
      ["agents", "New agent", () => window.click("Researcher")],
      ["general", "Open", () => window.paste("The file’s text", "{}")],
    ] as const) {
      await window.go(page);
      if (open === "Add variable") await window.click("Other variables");
      if (page === "general") await window.click("Technical details");
      const show = () => (page === "general" ? window.click("~/.fermi", "main") : window.click(open));
      await show();
      await window.sees("Cancel");
      await window.press(KEYS.escape);
      await closed(window);

      await show();
      await change();
      await window.press(KEYS.escape);
      await window.sees(QUESTION);
      await window.press(KEYS.escape);
      await until(async () => !(await window.text()).includes(QUESTION), "the question to close");
      await window.click("Close");
      await window.sees(QUESTION);
      await window.click("Discard");
      await closed(window);
      assert.equal(await window.run("return document.activeElement.tagName"), "BUTTON", "focus goes back");
    }
    assert.deepEqual(await marked(window), []);
    await nothingKept(window);

    await window.go("permissions");
    await window.click("New rule");
    await window.type("Command", `a${KEYS.backspace}`);
    await window.press(KEYS.escape);
    await closed(window);
  },
);

scenario(
  "memory survives another project and a quit, and still meets what changed meanwhile",
  { ...inProject, files: { ...inProject.files, "project/AGENTS.md": "# Shop\n" } },
  async ({ window, home }) => {
    await window.go("memory");
    await window.click("This project, shared");
    await window.paste("Notes for everyone on shop-api", "# Shop\nMine.\n");
    await window.launchAgain(home.path("~/other"));
    await window.sees("Not saved yet: AGENTS.md", ".drafts");
    await window.type("Your notes for all projects", "Be brief.");
    await window.restart();

    home.write({ "project/AGENTS.md": "# Shop\nTheirs.\n" });
    assert.deepEqual(await marked(window), ["memory"]);
    await window.go("memory");
    await window.sees("Be brief.", ".cm-content");
    await window.click("Save");
    await window.saved("Edited AGENTS.md");
    await window.click("Continue editing");
    await window.sees("shop-api", "header");
    await window.sees("changed since you began");
    await window.click("Save");
    await window.click("Keep both");
    await window.confirm("Everyone who gets the project");
    await window.sees(/Theirs.\s+Mine./, "main .cm-content");
    assert.deepEqual(
      [home.read("~/.fermi/AGENTS.md"), home.read("project/AGENTS.md")],
      ["Be brief.", "# Shop\nTheirs.\nMine.\n"],
    );
    await nothingKept(window);
    assert.deepEqual(await marked(window), []);
  },
);

scenario(
  "the skill and agent forms and the text editor survive, even if their file goes",
  {
    ...inProject,
    files: {
      ...inProject.files,
      "~/.fermi/skills/notes/SKILL.md": skill("notes"),
      "~/.fermi/skills/gone/SKILL.md": skill("gone"),
    },
  },
  async ({ window, home }) => {
    const leave = async (folder) => {
      await window.launchAgain(home.path(folder));
      await closed(window);
    };
    await window.go("agents");
    await window.click("New agent");
    await window.paste("Name", "writer");
    await window.paste("Prompt", "You write.");
    await leave("~/other");
    await window.go("skills");
    await window.menu("gone", "Edit as text");
    await window.paste("The file’s text", "Stranded words");
    await leave("project");
    await window.menu("notes", "Edit");
    await window.type("When to use it", "Always");
    await window.restart();
    assert.deepEqual(await marked(window), ["skills", "agents"]);

    rmSync(home.path("~/.fermi/skills/gone"), { recursive: true });
    await window.go("skills");
    await window.click("Continue editing", "li:has([title*=notes])");
    await window.sees("Edit notes");
    assert.equal(await valueOf(window, "When to use it"), "Always");
    await window.click("Save");
    await window.saved("Edited notes");
    await window.click("Continue editing");
    await window.sees(/can no longer be opened[^]*Stranded words/);
    await window.click("Cancel");
    await window.click("Discard");
    await window.sees(QUESTION);
    await window.click("Discard");

    await window.go("agents");
    await window.click("Continue editing");
    await window.sees("You write.", ".cm-content");
    await window.click("Save");
    await window.saved("Added writer");
    assert.ok(home.exists("~/.fermi/agent_templates/writer/agent.yaml"));
    await nothingKept(window);
  },
);

scenario("a second launch asks before it closes a half-filled form", inProject, async ({ window, home }) => {
  await window.go("mcp");
  await window.click("Add server");
  await window.click("Paste");
  await window.paste("Paste from", "half");
  await window.click("Fill in a form instead");
  await window.click("Discard");
  await window.paste("Name", "files");
  await window.paste("Command", "env");
  await window.click("Add variable");
  await window.paste("Variable", "FILES_TOKEN");
  await window.paste("Value", "marker-in-form");
  await window.launchAgain(home.path("~/other"));
  await window.sees("Opening “other” closes this unsaved form");
  assert.deepEqual(await window.call("unsaved"), []);
  await window.click("Keep editing");
  await window.click("Save");
  await window.confirm();
  await window.saved("Added files");
  assert.equal(home.json("private/.fermi/settings.json").mcp_servers.files.command, "env");

  await window.go("hooks");
  await window.click("Run my own script");
  await window.paste("Name", "guard");
  await window.launchAgain(home.path("~/other"));
  await window.click("Discard");
  await closed(window);
  await window.sees("other", "header");
});

scenario(
  "the proxy setting opens over a form that a problem led to, and leaves its key",
  { files: ready({ providers: { ...PROVIDERS, openai: { api_key_env: "OPENAI_API_KEY" } } }) },
  async ({ window, services }) => {
    services.routes["api.openai.com/v1/models"] = (_, response) => void response.destroy();
    await window.click("Connect…");
    await window.paste("API key", "sk-marker-typed-0123456789");
    await window.click("Check");
    await window.click("Proxy settings");
    await window.sees("Custom");
    await window.click("Cancel");
    await window.sees("Connect OpenAI");
    assert.equal(await valueOf(window, "API key"), "sk-marker-typed-0123456789");
  },
);

scenario(
  "a stray carriage return in a file is not taken for typing, and is saved as it was",
  { files: { ...ready(), "~/.fermi/AGENTS.md": "one\rtwo\n" } },
  async ({ window, home }) => {
    await window.go("memory");
    await window.sees("two", ".cm-content");
    assert.deepEqual(await marked(window), []);
    await window.run("document.querySelector('.cm-content').focus()");
    await window.keys("A");
    await window.click("Save");
    await window.saved("Edited AGENTS.md");
    assert.equal(home.read("~/.fermi/AGENTS.md"), "Aone\rtwo\n");

    await window.paste("Your notes for all projects", "from\r\nWindows\r\n");
    await window.click("Save");
    await until(() => home.read("~/.fermi/AGENTS.md") === "from\nWindows\n", "the pasted text");
  },
);
