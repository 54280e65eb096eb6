// Skills, hooks, agents, permissions and memory: each is created, edited, deleted and brought back.
import assert from "node:assert/strict";
import { until } from "../support/desktop.ts";
import { ready, skill } from "../support/home.ts";
import { rule } from "../support/homes.ts";
import { scenario } from "../support/scenario.ts";
import { KEYS } from "../support/window.ts";

const inProject = { files: ready(), project: true };

async function deleteAndUndo(window, row, item, isThere) {
  await window.menu(row, item);
  await window.confirm();
  await window.saved(/Removed|Revoked/);
  assert.ok(!isThere());
  await window.undo();
  assert.ok(isThere());
}

scenario(
  "a skill is made, edited, moved, switched off, deleted and brought back",
  inProject,
  async ({ window, home }) => {
    await window.go("skills");
    await window.click("New skill");
    await window.paste("Name", "Bad Name");
    await window.paste("When to use it", "Use when: testing");
    await window.paste("Instructions", "# Steps");
    await window.click("Save");
    await window.sees("only lower-case");
    await window.press(KEYS.escape);
    await window.click("Keep editing");
    await window.paste("Name", "tester");
    await window.click("Save");
    await window.saved("Added tester");
    assert.equal(
      home.read("private/.fermi/skills/tester/SKILL.md"),
      '---\nname: tester\ndescription: "Use when: testing"\n---\n\n# Steps',
    );

    home.write({ "private/.fermi/skills/tester/notes/more.txt": "kept" });
    await window.menu("tester", "Edit");
    await window.paste("Instructions", "# Better steps");
    await window.click("Save");
    await window.saved("Edited tester");
    await window.menu("tester", "Move to All projects");
    await window.saved("Moved");
    await window.click("tester", '[data-name="tester"]');
    await window.saved("tester: Off");
    await window.menu("tester", "Open the folder");
    await deleteAndUndo(window, "tester", "Delete", () => home.inspect().effective.skills.tester);
    assert.deepEqual(home.inspect().effective.skills.tester, { layer: "global", enabled: false });
    assert.match(
      home.read("~/.fermi/skills/tester/SKILL.md") + home.read("~/.fermi/skills/tester/notes/more.txt"),
      /Better stepskept/,
    );
    assert.deepEqual(home.opened(), [home.path("~/.fermi/skills/tester")]);
  },
);

scenario("a skill's HTML, scripts and images stay inert", inProject, async ({ window, home, services }) => {
  const active = `<img src='${services.url}/a' onerror='document.title=1'><script>document.title=1</script>`;
  home.write({
    "project/.fermi/skills/evil/SKILL.md": skill(
      JSON.stringify(`<b>${active}`),
      JSON.stringify(active),
      `${active}\n\n![a](${services.url}/b) [link](https://example.com/)`,
    ),
  });
  await window.go("skills");
  await window.click("<b><img");
  await window.click("Preview");
  await window.sees("<script>", "article");
  await window.run("document.querySelector('article a').click()");
  await until(() => home.opened().length, "the browser");
  assert.deepEqual(
    await window.run(
      "return [document.title, document.querySelectorAll('body img, body script:not(#boot), body b').length]",
    ),
    ["Fermi Settings", 0],
  );
  assert.deepEqual([services.seen, home.opened()], [[], ["https://example.com/"]]);
});

scenario(
  "skills install from GitHub or a zip, and a failed download leaves the old version",
  { files: { ...ready(), "~/.fermi/skills/two/SKILL.md": skill("two", "Old.") } },
  async ({ window, home, services }) => {
    home.program("run.sh", "true", `${home.root}/repo/skills/two`);
    const zip = home.zipOfSkills(["one", "two", "three"]);
    const serve = (route) => (services.routes["codeload.github.com/owner/repo/zip/feature/x"] = route);

    await window.go("skills");
    await window.click("Get skills");
    await window.paste("From GitHub", "https://github.com/owner/repo/tree/feature/x/skills");
    serve(() => [403, {}]);
    await window.click("Browse");
    await window.sees("HTTP 403");
    let download;
    serve(
      (_, response) =>
        void (download = response).writeHead(200, { "content-length": 3 << 20 }).write(Buffer.alloc(1 << 20)),
    );
    await window.click("Browse");
    await window.sees("/ 3.0 MB");
    download.destroy();
    await window.sees("cut short");
    assert.match(home.read("~/.fermi/skills/two/SKILL.md"), /Old/);

    serve(() => [200, zip]);
    await window.click("Browse");
    await window.sees("1 script", '[data-name="two"]');
    await window.click("two");
    await window.click("Install");
    await window.confirm("will be replaced");
    await window.saved("Added two");
    assert.deepEqual(
      [home.mode("~/.fermi/skills/two/run.sh"), home.exists("~/.fermi/skills/one")],
      [0o755, false],
    );

    await window.click("Get skills");
    await window.click("Choose a zip…");
    await window.pickInDialog(`${home.root}/repo.zip`);
    await window.click("three");
    await window.click("Install");
    await window.saved("Added three");
    assert.equal(home.inspect().effective.skills.three.layer, "global");
  },
);

scenario(
  "a hook is tried, saved, edited, brought back and switched off",
  inProject,
  async ({ window, home }) => {
    const guard = home.program(
      "guard",
      `grep -q git && echo '{"decision": "deny", "reason": "No git."}'; echo "key: $ANTHROPIC_API_KEY" >&2`,
    );
    await window.go("hooks");
    await window.click("All projects");
    await window.click("Run my own script");
    await window.paste("Name", "guard");
    await window.paste("Command", guard);
    for (const tool of ["bash", "write_file"]) {
      await window.click("Add a tool");
      await window.keys(tool + KEYS.enter);
    }
    await window.click("More options");
    await window.click("Block the action");
    await window.click("Try it");
    await window.click("Run");
    await window.sees(/would block the action: “No git.”. It took \d+ ms/);
    await window.paste("A command to check", "ls");
    assert.doesNotMatch(await window.text(), /would block/, "a trial speaks only for its sample");
    await window.click("Cancel");
    await window.click("Save");
    await window.confirm("The hook guard runs");
    await window.saved("Added guard");
    assert.deepEqual(home.json("~/.fermi/hooks/guard/hook.json").matcher, {
      toolNames: ["bash", "write_file"],
    });

    await window.menu("guard", "Edit or try it");
    await window.select("When it runs", "When Fermi quits");
    assert.doesNotMatch(await window.text(), /Only for these tools|Block the action/);
    await window.click("Save");
    await window.confirm();
    await window.saved("Edited guard");
    assert.deepEqual(home.json("~/.fermi/hooks/guard/hook.json"), {
      name: "guard",
      event: "Stop",
      type: "command",
      command: guard,
    });
    await deleteAndUndo(window, "guard", "Delete", () => home.inspect().effective.hooks.guard);
    await window.menu("guard", "Switch off for this project only");
    await window.confirm("The hook guard will no longer run");
    await window.saved("Switched off");
    assert.deepEqual(home.inspect().effective.hooks, {});
  },
);

function installFermi(home) {
  home.program("fermi", "true", home.path("~/.fermi/bin"));
  home.write({
    "~/.fermi/bin/agent_templates/reviewer/agent.yaml":
      "# bundled\ntype: agent\nname: reviewer\nsystem_prompt_file: prompt.md\ntool_tier: reversible\nmax_tool_rounds: 200\n",
    "~/.fermi/bin/agent_templates/reviewer/prompt.md": "You review.",
    "~/.fermi/bin/prompts/sub-agent/oneshot.md": "Do one task.",
  });
}

scenario(
  "an agent is copied, made, edited and brought back, and a common prompt is reset",
  { ...inProject, before: installFermi },
  async ({ window, home }) => {
    await window.go("agents");
    await window.menu("reviewer", "Make a copy");
    assert.doesNotMatch(await window.text(), /Only me/);
    await window.click("Save");
    await window.saved("Added my-reviewer");
    await window.click("New agent");
    await window.paste("Name", "writer");
    await window.paste("Prompt", "You write.");
    await window.click("Tools and model");
    await window.paste("Most steps", "5");
    await window.click("Save");
    await window.sees("would crash");
    await window.paste("Most steps", "150");
    await window.click("Save");
    await window.saved("Added writer");

    await window.menu("writer", "Edit");
    await window.click("Tools and model");
    await window.select("Tools", "Only some…");
    await window.select("Model", "Claude Haiku 4.5");
    await window.click("Knowledge files");
    await window.paste("Name of a new file", "style");
    await window.click("Add file");
    await window.click("Edit", '[data-name="style.md"]');
    await window.paste("The file’s text", "Be brief.");
    await window.click("Save");
    await window.sees("Knowledge files");
    await window.click("Save");
    await window.saved("Edited writer");
    assert.match(
      home.read("~/.fermi/agent_templates/writer/agent.yaml"),
      /max_tool_rounds: 150\ntools: \["read_file", ?"list_dir", ?"glob", ?"grep", ?"time", ?"web_search", ?"web_fetch"\]\nmodel: anthropic:claude-haiku-4-5\n$/,
    );
    await deleteAndUndo(window, "writer", "Delete", () => home.inspect().effective.templates.writer);
    assert.deepEqual(
      [home.read("~/.fermi/agent_templates/writer/knowledge/style.md"), home.inspect().problems],
      ["Be brief.", []],
    );

    await window.click("Common prompts");
    await window.click("Edit", '[data-name="oneshot"]');
    await window.sees("Do one task.");
    await window.keys("First. ");
    await window.click("Save");
    await window.saved("Edited oneshot.md");
    assert.equal(home.read("~/.fermi/prompts/sub-agent/oneshot.md"), "First. Do one task.");
    await window.click("Reset");
    await window.confirm();
    await window.sees(/^(?![^]*Your own)/, '[data-name="oneshot"]');
  },
);

scenario(
  "a rule is corrected, edited beside an outside change, moved and brought back",
  inProject,
  async ({ window, home }) => {
    await window.go("permissions");
    await window.click("New rule");
    await window.paste("Command", "git push --force");
    await window.click("Save");
    await window.sees("The nearest that works is “git push”");
    await window.paste("Command", "git push");
    await window.click("Save");
    await window.confirm();
    await window.sees("Always allow “git push”, in this project");

    await window.menu("git push", "Edit");
    const file = home.json("private/permissions.json");
    home.write({
      "private/permissions.json": { ...file, rules: [rule("p_0000000f", "allow", "make"), ...file.rules] },
    });
    await window.click("Never allow");
    await window.click("Save");
    await window.saved("Never allow “git push”");
    await window.menu("git push", "Move to All projects");
    await window.saved("Moved");
    // The denial has a twin for background commands, which moves and goes with it.
    await deleteAndUndo(
      window,
      "git push",
      "Revoke",
      () => home.inspect().effective.permission_rules.length === 3,
    );
    assert.match(home.inspect().effective.permission_rules.join(), /^p_0000000f(,g_[0-9a-f]{8}){2}$/);
  },
);

scenario(
  "memory is saved, joined with an outside edit, deleted and brought back",
  { ...inProject, files: { ...ready(), "~/.fermi/AGENTS.md": "Be brief.\r\n" } },
  async ({ window, home }) => {
    await window.go("memory");
    await window.click("This project, shared");
    await window.paste("Notes for everyone on shop-api", "# Shop\nUse pnpm.\n");
    await window.go("general");
    await window.go("memory");
    await window.click("Save");
    await window.confirm("Everyone who gets the project");
    await window.saved("Edited AGENTS.md");

    await window.paste("Notes for everyone on shop-api", "# Shop\nUse pnpm.\nMine.\n");
    home.write({ "project/AGENTS.md": "# Shop\nUse pnpm.\nThe agent's.\n" });
    await window.sees("changed since you began");
    await window.click("Save");
    await window.sees(/On disk now[^]*The agent's[^]*Yours[^]*Mine/);
    await window.click("Keep both");
    await window.sees(/The agent's.\s+Mine./, "main .cm-content");
    assert.equal(home.read("project/AGENTS.md"), "# Shop\nUse pnpm.\nThe agent's.\nMine.\n");

    await window.click("Delete this file");
    await window.confirm();
    await window.saved("Removed");
    assert.ok(!home.exists("project/AGENTS.md"));
    await window.undo();
    await window.click("As Fermi gets it");
    await window.sees(/## Global Memory\s+Be brief.\s+---\s+## Project Memory\s+# Shop/);
    assert.deepEqual(home.inspect().problems, []);
  },
);

scenario(
  "nothing is saved or reset while an input method is composing",
  inProject,
  async ({ window, home }) => {
    await window.go("permissions");
    await window.click("New rule");
    await window.paste("Command", "ceshi");
    const isSwallowed = await window.run(`
    document.activeElement.dispatchEvent(new CompositionEvent("compositionstart", { bubbles: true }));
    return ["Enter", "Escape"].map((key) => !document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, isComposing: true, bubbles: true, cancelable: true })))`);
    home.write({ "~/.fermi/permissions.json": { version: 1, rules: [rule("g_00000001", "allow", "make")] } });
    await window.run(
      "while (!document.querySelector('[data-name=make]')) await new Promise(requestAnimationFrame)",
    );
    assert.deepEqual(
      [
        isSwallowed,
        await window.run("return document.activeElement.value"),
        home.exists("private/permissions.json"),
      ],
      [[true, true], "ceshi", false],
    );
  },
);
