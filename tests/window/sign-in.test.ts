// The callback ports are fixed, so every test that uses them is in this one file and runs in turn.
import assert from "node:assert/strict";
import { createServer } from "node:net";
import { CHATGPT } from "../support/answers.ts";
import { until } from "../support/desktop.ts";
import { emptyComputer, installAndTest } from "../support/first-answer.ts";
import { ready, SETTINGS, TOKENS } from "../support/home.ts";
import { scenario } from "../support/scenario.ts";
import { GITHUB_TOKEN, jwt } from "../support/services.ts";
import { KEYS, listen } from "../support/window.ts";

const nextOpened = (home, count) => until(() => home.opened()[count - 1], "the browser");

async function holding(ports, play) {
  let visits = 0;
  const holders = ports.map(() => createServer((socket) => socket.destroy(void visits++)));
  await Promise.all(holders.map((holder, index) => listen(holder, ports[index])));
  try {
    await play();
  } finally {
    await Promise.all(holders.map((holder) => new Promise((done) => holder.close(done))));
  }
  assert.equal(visits, 0, "the other program gets no request");
}

scenario(
  "first run by ChatGPT takes one click",
  { files: { [TOKENS]: { version: 1, github_copilot: { access_token: GITHUB_TOKEN }, x_future: 1 } } },
  async ({ window, home, services }) => {
    await window.click("Sign in with ChatGPT");
    const callback = services.authorize(await nextOpened(home, 1));
    const forged = new URL(callback);
    forged.searchParams.set("state", "someone-elses");
    assert.deepEqual(
      [(await fetch(forged)).status, (await fetch(new URL("/favicon.ico", callback))).status],
      [400, 404],
    );

    assert.match(await (await fetch(callback)).text(), /You are signed in/);
    const { openai_codex, ...others } = home.json(TOKENS);
    assert.deepEqual(
      [openai_codex.refresh_token, home.mode(TOKENS)],
      [services.refreshToken, 0o600],
      "success shows only once the tokens are saved",
    );
    assert.deepEqual(others, { version: 1, github_copilot: { access_token: GITHUB_TOKEN }, x_future: 1 });
    await window.sees("GPT-5.5 from ChatGPT");
    assert.equal(home.inspect().effective.startup, "ready");

    await window.go("providers");
    await window.sees(/user@example.com\s+Pro[^]*5 hours: 75% left[^]*This week: 40% left/);
    await window.menu("ChatGPT", "Sign out");
    await window.confirm("no provider");
    await window.saved("Signed out");
    assert.deepEqual([home.json(TOKENS), home.inspect().effective.startup], [others, "setup"]);
  },
);

scenario(
  "first run by Copilot waits out each interval, and longer after slow_down",
  { files: { "~/.fermi/state/copilot-models.json": { models: [] } } },
  async ({ window, home, services }) => {
    services.githubAnswers = ["authorization_pending", "slow_down"];
    await window.click("Sign in with GitHub Copilot");
    await window.sees("ABCD-5678");
    assert.equal(await nextOpened(home, 1), "https://github.com/login/device");
    await window.sees("Fermi is not installed", undefined, 40_000);
    assert.deepEqual(
      [services.earlyPolls, home.json(TOKENS).github_copilot.access_token, home.inspect().effective.startup],
      [0, GITHUB_TOKEN, "ready"],
    );
    assert.ok(!home.exists("~/.fermi/state/copilot-models.json"), "another account's list of models goes");
    await window.go("providers");
    await window.sees(/example-user\s+Individual/);

    await window.press(KEYS.control, "k");
    await window.press(KEYS.control, "v");
    await until(
      async () => (await window.run("return document.activeElement.value")) === "ABCD-5678",
      "the copied code",
    );
  },
);

scenario(
  "a busy port leads to the second one, and then to a device code",
  {},
  async ({ window, home, services }) => {
    await holding([1455], async () => {
      await window.click("Sign in with ChatGPT");
      assert.equal(services.authorize(await nextOpened(home, 1)).port, "1457");
      // The dialog grows at this step, which moves its buttons.
      await window.sees("Waiting");
      await window.click("Cancel");
      await until(() => holding([1457], async () => undefined).then(() => true), "the port to be released");
      await holding([1457], async () => {
        await window.click("Sign in with ChatGPT");
        await window.sees("WXYZ-1234");
        await window.sees("Fermi is not installed", undefined, 30_000);
      });
    });
    assert.deepEqual([home.opened()[1], services.earlyPolls], ["https://auth.openai.com/codex/device", 0]);
  },
);

scenario(
  "a double click, a denial and a failing issuer each end clearly, and a retry works",
  {},
  async ({ window, home, services }) => {
    await window.run(
      "const button = driven.find('Sign in with ChatGPT', 'button'); button.click(); button.click()",
    );
    const denial = services.authorize(await nextOpened(home, 1));
    assert.equal(
      (await window.call("sign_in", { service: "openai-codex", by_code: false })).error.key,
      "error.already_signing_in",
    );
    denial.searchParams.set("error", "server_error");
    denial.searchParams.set("error_description", "<script>alert(1)</script>");
    assert.match(await (await fetch(denial)).text(), /not signed in.*&lt;script&gt;/);
    await window.sees("<script>alert(1)</script>");

    const working = services.routes["auth.openai.com/oauth/token"];
    const failures = [
      [[401, {}], "HTTP 401"],
      [[429, {}], "HTTP 429"],
      [[500, "Oops"], "HTTP 500"],
      [[200, "<html>"], "makes no sense"],
      [[200, { access_token: jwt() }], "makes no sense"],
      [undefined, "no answer in time"],
    ];
    for (const [index, [reply, words]] of failures.entries()) {
      services.routes["auth.openai.com/oauth/token"] = () => reply;
      await window.click("Try again");
      assert.match(
        await (await fetch(services.authorize(await nextOpened(home, index + 2)))).text(),
        /not signed in/,
      );
      await window.sees(words);
    }
    assert.ok(!home.exists("~/.fermi"));
    services.routes["auth.openai.com/oauth/token"] = working;
    await window.click("Try again");
    const callback = services.authorize(await nextOpened(home, failures.length + 2));
    assert.equal(callback.port, "1455");
    await fetch(callback);
    await window.sees("Fermi is not installed");
  },
);

scenario(
  "Copilot saves nothing on a denial, a failure or a missing subscription",
  {},
  async ({ window, home, services }) => {
    const attempt = async () =>
      (await window.call("sign_in", { service: "copilot", by_code: false })).error.key;
    services.githubAnswers = ["access_denied"];
    assert.equal(await attempt(), "error.sign_in_denied");
    services.routes["api.github.com/copilot_internal/v2/token"] = () => [403, {}];
    assert.equal(await attempt(), "error.no_subscription");
    services.routes["github.com/login/oauth/access_token"] = () => [500, "Oops"];
    assert.equal(await attempt(), "error.status_down");
    services.routes["github.com/login/device/code"] = () => [429, "Slow down"];
    assert.equal(await attempt(), "error.status_busy");
    assert.ok(!home.exists("~/.fermi"));
  },
);

scenario(
  "a sign-in that is never finished times out",
  { env: { FERMI_SETTINGS_PATIENCE_MS: "500" } },
  async ({ window }) => {
    await window.click("Sign in with ChatGPT");
    await window.sees("not finished in time");
    await holding([1455], async () => undefined);
  },
);

scenario(
  "showing status never refreshes, and stale tokens are never written back",
  {
    files: {
      ...ready({
        providers: {
          anthropic: { api_key_env: "ANTHROPIC_API_KEY" },
          "openai-codex": { api_key_env: "_OPENAI_CODEX_OAUTH" },
        },
      }),
      [TOKENS]: { version: 1, openai_codex: { access_token: jwt(1), refresh_token: "markerrefresh-0" } },
    },
  },
  async ({ window, home, services }) => {
    await window.go("providers");
    await window.sees("once Fermi has renewed");
    assert.ok(!services.seen.some(({ address }) => address.includes("openai.com")));

    const rotated = { access_token: jwt(), refresh_token: "markerrefresh-rotated" };
    await window.click("GitHub Copilot");
    home.write({ [TOKENS]: { version: 1, openai_codex: rotated } });
    await window.sees("Connected GitHub Copilot", ".toast", 20_000);
    assert.deepEqual(home.json(TOKENS).openai_codex, rotated);

    rotated.refresh_token += "-again";
    home.write({ [TOKENS]: { ...home.json(TOKENS), openai_codex: rotated } });
    await window.undo();
    assert.deepEqual(
      [home.json(TOKENS).openai_codex, home.json(SETTINGS).providers.copilot],
      [rotated, undefined],
    );
  },
);

scenario("ChatGPT leads to an answer in two actions", emptyComputer, async (stage) => {
  const { window, home, services } = stage;
  await window.click("Sign in with ChatGPT");
  await fetch(services.authorize(await nextOpened(home, 1)));
  const tokens = home.read(TOKENS);
  const { address, body } = await installAndTest(stage);
  assert.deepEqual([address, body.model, home.read(TOKENS)], [CHATGPT, "gpt-6-sol", tokens]);
});
