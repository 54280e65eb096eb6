// Well-known servers and skill collections, and what the lists say of each item.
import assert from "node:assert/strict";
import { until } from "../support/desktop.ts";
import { EVERYTHING, type Home, ready, SETTINGS } from "../support/home.ts";
import { scenario } from "../support/scenario.ts";
import { KEYS, named } from "../support/window.ts";

const npx = (home: Home) => home.program("npx", `exec ${EVERYTHING}`);

scenario(
  "a card asks only for its token, by keyboard, and is tested and added",
  { files: ready(), before: npx },
  async ({ window, home }) => {
    await window.go("mcp");
    await window.sees("Searches the web");
    await window.run("driven.find('Brave Search', 'button').focus()");
    await window.press(KEYS.enter);
    await window.click("Get a token");
    assert.doesNotMatch(await window.text(), /npx|BRAVE_API_KEY/);
    await window.click("Add");
    await window.sees("Fill in Token first");
    await window.paste("Token", "marker-brave");
    await window.click("Test");
    await window.sees("It works", undefined, 40_000);
    await window.type("Token", `marker-brave${KEYS.enter}`);
    await window.confirm("@brave/brave-search-mcp-server");
    await window.saved("brave-search");
    assert.deepEqual(home.json(SETTINGS).mcp_servers["brave-search"], {
      command: "npx",
      args: ["-y", "@brave/brave-search-mcp-server"],
      env: { BRAVE_API_KEY: "${MCP_BRAVE_SEARCH_BRAVE_API_KEY}" },
    });
    assert.deepEqual(home.opened(), ["https://api-dashboard.search.brave.com/app/keys"]);
    await window.sees("Searches the web", named("brave-search"));
    assert.doesNotMatch(await window.text(named("brave-search")), /npx|All projects/);

    await window.click("Add server");
    await window.sees(/Brave Search\s+Added/);
    await window.click("Context7");
    await window.click("Add");
    await window.confirm();
    await window.saved("context7");
    assert.equal(home.json(SETTINGS).mcp_servers.context7.env, undefined, "its token is optional");
  },
);

scenario(
  "a card says what is missing, takes its folder from a dialog, and settles a name in use",
  { files: { ...ready({ mcp_servers: { files: { command: "sh" } } }), "~/My notes/a.txt": "" }, before: npx },
  async ({ window, home }) => {
    await window.go("mcp");
    await window.click("Add server");
    await window.click("Time");
    await window.click("Get uv");
    await until(() => home.opened().includes("https://docs.astral.sh/uv"), "the installer's page");
    await window.click("Test");
    await window.sees("failed for the reason above");
    await window.click("All popular servers");
    await window.click("Files");
    await window.sees("already have a server of this name");
    await window.click("Choose a folder");
    await window.pickInDialog(home.path("~/My notes"));
    await window.sees("~/My notes");
    await window.paste("Name", "notes");
    await window.click("Add");
    await window.confirm();
    await window.saved("notes");
    assert.deepEqual(home.json(SETTINGS).mcp_servers, {
      files: { command: "sh" },
      notes: {
        command: "npx",
        args: ["-y", "@modelcontextprotocol/server-filesystem", home.path("~/My notes")],
      },
    });
  },
);

scenario(
  "a row names the tools of its last test, across runs, until its entry changes",
  { files: ready({ mcp_servers: { demo: { command: EVERYTHING } } }) },
  async ({ window, home }) => {
    await window.go("mcp");
    await window.sees("A program on this computer: mcp-server-everything");
    await window.click("Test all");
    await window.sees(/\d+ tools: echo/, named("demo"), 40_000);
    await window.restart();
    await window.go("mcp");
    await window.sees(/\d+ tools: echo/, named("demo"));
    home.write(ready({ mcp_servers: { demo: { command: EVERYTHING, args: ["stdio"] } } }));
    await window.sees("A program on this computer", named("demo"));
  },
);

scenario(
  "only the package itself gets its card's sentence, and a shared command is one click away",
  { files: ready(), project: true, before: npx },
  async ({ window, home }) => {
    const PACKAGE = "@playwright/mcp";
    const expected: [object, string][] = [
      [{ command: "npx", args: [`${PACKAGE}@latest`, "--headless"] }, "gallery.does.playwright"],
      [{ command: "npx", args: ["-y", `${PACKAGE}@npm:other`] }, "mcp.does.program"],
      [{ command: "npx", args: ["--package=other", PACKAGE] }, "mcp.does.program"],
      [{ command: "./npx", args: [PACKAGE] }, "mcp.does.program"],
      [{ command: "npx", args: [PACKAGE], env: { NODE_OPTIONS: "-r ./x.js" } }, "mcp.does.program"],
      [{ command: "npx", args: ["-y", "mcp-remote", "https://example.com/mcp"] }, "mcp.does.online"],
      [{ transport: "sse", url: "https://example.com/sse" }, "mcp.does.online"],
    ];
    const mcp_servers = Object.fromEntries(expected.map(([entry], index) => [`s${index}`, entry]));
    home.write({ "project/.fermi/settings.json": { mcp_servers } });
    await window.go("mcp");
    await window.sees("Online service at example.com", named("s6"));
    assert.deepEqual(
      (await window.call("servers", {})).map(({ details }) => details.summary.key),
      expected.map(([, key]) => key),
    );
    assert.doesNotMatch(await window.text(named("s0")), /--headless/);
    await window.click("What it runs", named("s4"));
    await window.sees(/NODE_OPTIONS=-r .\/x.js\s+npx @playwright/, named("s4"));
  },
);

scenario("a failed test says why once, in our own words", { files: ready() }, async ({ window, home }) => {
  const refusal = `read line; id=$(echo "$line" | sed 's/.*"id":\\([0-9]*\\).*/\\1/'); echo No licence >&2
echo '{"jsonrpc":"2.0","id":'$id',"error":{"code":-32603,"message":"No licence"}}'; sleep 5`;
  const mcp_servers = {
    absent: { command: "absent-program" },
    refusing: { command: home.program("refusing", refusal) },
    closing: { command: home.program("closing", "exec >&-; sleep 5") },
  };
  home.write(ready({ mcp_servers }));
  await window.go("mcp");
  await window.sees("was not found", named("absent"));
  await window.click("Test all");
  await window.sees("failed for the reason above", named("absent"));
  assert.equal((await window.text(named("absent"))).match(/was not found/g)?.length, 1);
  await window.sees("It said: No licence", named("refusing"));
  assert.equal(await window.run("return document.querySelector('textarea')"), null);
  await window.sees("closed the connection before it was ready", named("closing"));

  await window.menu("absent", "Edit");
  await window.click("More options");
  await window.sees("Also pass on");
  assert.doesNotMatch(await window.text(), /Sensitive tools/);
});

scenario(
  "a collection is fetched on a click, and ticks survive a search",
  { files: ready() },
  async ({ window, home, services }) => {
    const zip = home.zipOfSkills(["alpha", "beta", "gamma", "delta", "epsilon", "zeta"]);
    let requests = 0;
    services.routes["codeload.github.com/obra/superpowers/zip/HEAD"] = () =>
      ++requests === 1 ? [503, {}] : [200, zip];

    await window.go("skills");
    await window.sees("Word documents", named("docx"));
    assert.equal(requests, 0);
    await window.click("Superpowers");
    await window.sees("503");
    await window.click("Superpowers");
    await window.click("alpha");
    await window.type("Search 6 skills", "zeta");
    assert.doesNotMatch(await window.text(), /alpha/);
    await window.click("zeta");
    await window.click("Install 2 skills");
    await window.saved("2");
    assert.deepEqual(
      ["alpha", "beta", "zeta"].map((name) => home.exists(`~/.fermi/skills/${name}/SKILL.md`)),
      [true, false, true],
    );
  },
);
