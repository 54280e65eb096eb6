import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { until } from "../support/desktop.ts";
import { EVERYTHING, PACKAGES, ready, SETTINGS } from "../support/home.ts";
import { scenario } from "../support/scenario.ts";
import { freePort, KEYS } from "../support/window.ts";

const BLANK = {
  transport: "stdio",
  command: "",
  args: [],
  url: "",
  env: {},
  env_allowlist: [],
  sensitive_tools: [],
  disabled: false,
};
const probe = (window, server) => window.call("test_server", { id: null, form: { ...BLANK, ...server } });

/** An `npx` that runs the packages which are installed here, and that only the login shell has on its PATH. */
function npxFromProfile(home) {
  home.program(
    "npx",
    `case $2 in mcp-remote) run=mcp-remote;; *) run=mcp-server-everything;; esac\nshift 2\nexec ${PACKAGES}/$run "$@"`,
    home.path("~/tools"),
  );
  home.write({ "~/.profile": "export PATH=~/tools:$PATH\n" });
}

async function serve(window, mode) {
  const port = await freePort();
  window.desktop.run(EVERYTHING, [mode], { env: { ...window.home.env, PORT: String(port) } });
  await until(
    () =>
      new Promise((up, down) =>
        connect(port, "127.0.0.1")
          .on("error", down)
          .on("connect", function () {
            up(this.destroy());
          }),
      ),
    "the server",
    30_000,
  );
  return `http://127.0.0.1:${port}`;
}

function isRunning(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** A server that notes its own id and its child's, and then does what `script` says. */
const misbehaving = (home, script) => ({
  command: "sh",
  args: ["-c", `sleep 300 & echo $$ $! >> ${home.root}/pids; ${script}`],
});
const started = (home) =>
  home.exists(`${home.root}/pids`) ? home.read(`${home.root}/pids`).trim().split(/\s+/) : [];
const allEnded = (home) =>
  until(() => started(home).length && !started(home).some(isRunning), "the processes to end");

scenario(
  "a server is pasted, tested and saved",
  { files: ready(), before: npxFromProfile },
  async ({ window, home }) => {
    await window.go("mcp");
    await window.click("Add server");
    await window.click("Paste");
    await window.paste(
      "Paste from",
      '"everything": { "command": "npx", "args": ["-y", "@modelcontextprotocol/server-everything"], "env": { "API_TOKEN": "<YOUR_TOKEN>" } }',
    );
    await window.paste("API_TOKEN", "marker-typed-token");
    await window.click("Test");
    await window.sees(/It works: \d+ tools/, undefined, 40_000);
    await window.click("Show tools");
    await window.sees(/echo\s+Echoes back/);
    await window.click("Add");
    await window.confirm("npx -y @modelcontextprotocol/server-everything");
    await window.saved("Added everything");
    assert.deepEqual(
      [
        home.inspect().effective.mcp_servers.everything.env_names,
        home.json(SETTINGS).mcp_servers.everything.env,
      ],
      [["API_TOKEN"], { API_TOKEN: "${MCP_EVERYTHING_API_TOKEN}" }],
    );
  },
);

scenario(
  "the real server is reached over SSE, and over Streamable HTTP through the bridge that we generate",
  { files: ready(), before: npxFromProfile },
  async ({ window }) => {
    const [sse, http] = [await serve(window, "sse"), await serve(window, "streamableHttp")];
    for (const [url, isBridged] of [
      [`${sse}/sse`, false],
      [`${http}/mcp`, true],
    ]) {
      const [{ id, name, target }] = await window.call("paste_servers", { text: url });
      const pick = { id, name, unwrap: false, answers: {}, replace: false };
      const { failure, errors, tools } = await window.call("test_candidate", { pick });
      assert.deepEqual(
        [target.includes("mcp-remote"), failure, errors, tools.some(({ name }) => name === "echo")],
        [isBridged, null, "", true],
      );
    }
    assert.equal(
      (await probe(window, { transport: "sse", url: `${http}/mcp` })).failure.key,
      "error.not_sse",
    );
  },
);

scenario(
  "servers that misbehave each give a clear result and leave no process",
  { files: ready(), env: { FERMI_SETTINGS_PATIENCE_MS: "6000" } },
  async ({ window, home }) => {
    for (const [script, failure, said] of [
      ["wait", "server_silent", /^$/],
      ['echo "bad token $API_TOKEN" >&2; exit 3', "server_exited", /^bad token ‹••••/],
      ["echo Usage: server FILE", "server_exited", /^Usage/],
      ["yes junk", "server_floods", /^junk/],
      ["cat /dev/zero", "server_floods", /^$/],
      ["yes noise >&2", "server_silent", /noise/],
    ]) {
      const result = await probe(window, {
        ...misbehaving(home, script),
        env: { API_TOKEN: "marker-in-stderr" },
      });
      assert.deepEqual([script, result.failure.key], [script, `error.${failure}`]);
      assert.match(result.errors, said);
      await allEnded(home);
    }
    assert.equal((await probe(window, { command: "uvx" })).failure.args.package, "uv (docs.astral.sh/uv)");
  },
);

scenario(
  "a project's server shows its command first, and stopping or quitting ends all that a test started",
  { files: ready(), project: true },
  async ({ window, home }) => {
    home.write({
      "project/.fermi/settings.json": {
        mcp_servers: { slow: misbehaving(home, "echo Downloading >&2; pwd > ran-in; wait") },
      },
    });
    await window.go("mcp");
    await window.click("Test all");
    await window.sees("sleep 300 &");
    assert.deepEqual(started(home), [], "nothing starts without a click");
    await window.click("Run");
    await window.sees(/Starting the server[^]*Downloading/, ".note");
    await window.click("Stop");
    await allEnded(home);
    assert.equal(home.read("project/ran-in").trim(), home.project);

    await window.menu("slow", "Test");
    await window.click("Run");
    await until(() => started(home).length === 4);
    window.quit();
    await allEnded(home);
  },
);

scenario(
  "the form edits, renames and keeps what it does not know; an unread server is activated",
  {
    files: {
      ...ready({ mcp_servers: { files: { command: "sh", x_note: 1 } } }),
      "~/.fermi/mcp.json": { stray: { command: "env" } },
    },
    project: true,
  },
  async ({ window, home }) => {
    await window.go("mcp");
    await window.menu("files", "Edit");
    await window.paste("Command", 'sh -c "exit 0"');
    await window.sees("exit 0", "ol");
    await window.paste("Name", "shell");
    await window.click("Add variable");
    await window.paste("Variable", "SHELL_TOKEN");
    await window.paste("Value", "marker-in-form");
    await window.click("Save");
    await window.confirm();
    await window.saved("Edited shell");
    assert.deepEqual(home.json(SETTINGS).mcp_servers, {
      shell: {
        command: "sh",
        x_note: 1,
        args: ["-c", "exit 0"],
        env: { SHELL_TOKEN: "${MCP_SHELL_SHELL_TOKEN}" },
      },
    });

    await window.menu("shell", "Switch off for this project only");
    await window.sees("Not loaded", '[data-name="stray"]');
    await window.click("Activate it");
    await window.confirm();
    await window.saved("Activate");
    assert.deepEqual(
      [Object.keys(home.inspect().effective.mcp_servers), home.exists("~/.fermi/mcp.json")],
      [["stray"], true],
    );
  },
);

scenario(
  "servers are imported from other apps, with a choice on a clash",
  {
    files: {
      ...ready({ mcp_servers: { a: { command: "sh" }, b: { command: "sh" } } }),
      "~/.cursor/mcp.json": {
        mcpServers: { a: { command: "env" }, b: { command: "env" }, c: { command: "env" } },
      },
    },
  },
  async ({ window, home }) => {
    const theirs = home.read("~/.cursor/mcp.json");
    await window.go("mcp");
    await window.click("Add server");
    await window.click("From other apps");
    await window.click("a");
    await window.click("b");
    await window.click("Add 2 servers");
    await window.sees("already one called a");
    await window.paste("Name", "a-cursor", '[data-name="a"]');
    await window.click("Replace", '[data-name="b"]');
    await window.click("Add 2 servers");
    await window.confirm("will be replaced");
    await window.saved("Imported 2");
    assert.deepEqual(home.json(SETTINGS).mcp_servers, {
      a: { command: "sh" },
      b: { command: "env" },
      "a-cursor": { command: "env" },
    });
    assert.equal(home.read("~/.cursor/mcp.json"), theirs);
  },
);

scenario(
  "the registry is searched page by page, and an entry's inputs become a form",
  { files: ready() },
  async ({ window, home, services }) => {
    const listed = (name, status, more = {}) => ({
      server: { name, description: "<b>Weather</b>", version: "1.2.0", ...more },
      _meta: { "io.modelcontextprotocol.registry/official": { status } },
    });
    const weather = listed("io.example/weather", "active", {
      packages: [
        { registryType: "mcpb", identifier: "x" },
        {
          registry_type: "npm",
          identifier: "@example/weather",
          version: "1.2.0",
          packageArguments: [
            { type: "named", name: "--units", default: "metric", choices: ["metric", "imperial"] },
            { type: "named", name: "--city", description: "Where" },
          ],
          environmentVariables: [{ name: "PIN", isRequired: true, isSecret: true }, { name: "DEBUG" }],
        },
      ],
    });
    await window.go("mcp");
    await window.click("Add server");
    await window.click("Registry");
    await window.sees("cannot be reached");
    services.routes["registry.modelcontextprotocol.io/v0.1/servers"] = ({ query }) =>
      query.get("cursor") === "a/b:1" && query.get("search") === "wea"
        ? [200, { servers: [weather], metadata: {} }]
        : [
            200,
            {
              servers: [
                listed(`io.example/first-${query.get("search")}`, "deprecated"),
                listed("io.example/gone", "deleted"),
              ],
              metadata: { nextCursor: "a/b:1" },
            },
          ];
    await window.type("Search the registry", `wea${KEYS.enter}`);
    await window.sees(/first-wea[^]*<b>Weather<\/b>[^]*Deprecated/);
    await window.click("More results");
    assert.doesNotMatch(await window.text(), /gone/);
    await window.click("weather");
    await window.paste("PIN", "marker-pin");
    await window.click("Add");
    await window.confirm();
    await window.saved("Added weather");
    assert.deepEqual(home.json(SETTINGS).mcp_servers.weather, {
      command: "npx",
      args: ["-y", "@example/weather@1.2.0", "--units", "metric"],
      env: { PIN: "${MCP_WEATHER_PIN}" },
    });
  },
);
