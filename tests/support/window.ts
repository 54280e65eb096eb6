// The real window, driven through WebKit's WebDriver.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { type AddressInfo, createServer, type Server } from "node:net";
import { Desktop, sleep, until } from "./desktop.ts";
import { BINARY, type Home } from "./home.ts";

const HELPERS = readFileSync(new URL("page.js", import.meta.url), "utf8");
const FIELDS = "input, textarea, select, [contenteditable]";
export const KEYS = {
  backspace: "\uE003",
  tab: "\uE004",
  enter: "\uE007",
  shift: "\uE008",
  control: "\uE009",
  escape: "\uE00C",
  end: "\uE010",
  left: "\uE012",
  down: "\uE015",
};

/** The selector of a list's row. */
export const named = (name: string): string => `[data-name="${name}"]`;
/** The selector of a setting's row. */
export const setting = (key: string): string => `[data-key="${key}"]`;

export async function listen(server: Server, port = 0): Promise<number> {
  await once(server.listen(port, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

export async function freePort(): Promise<number> {
  const server = createServer();
  const port = await listen(server);
  await new Promise((done) => server.close(done));
  return port;
}

let deadEnd: Promise<string> | undefined;

/** A server of our own that hangs up on everyone. It stands in for all services unless a test brings others. */
export function offline(): Promise<string> {
  const server = (): Server => createServer((socket) => socket.destroy()).unref();
  return (deadEnd ??= listen(server()).then((port) => `http://127.0.0.1:${port}`));
}

export interface Options {
  /** Opens on the home's project. */
  project?: boolean;
  env?: Record<string, string>;
  size?: [number, number];
  /** With `false`, the test begins at the first frame. */
  waitsForShell?: boolean;
  /** Runs before the app starts. */
  prepare?: (desktop: Desktop, home: Home) => Promise<void>;
}

export class Window {
  /** What the app wrote to its standard streams. */
  log = "";
  hasEnded = false;
  #session = "";
  #driver = 0;
  #env: Record<string, string> = {};

  private constructor(
    readonly home: Home,
    readonly desktop: Desktop,
  ) {}

  static async open(
    home: Home,
    { project, env, size = [1080, 720], prepare, waitsForShell }: Options = {},
  ): Promise<Window> {
    const window = new Window(home, await Desktop.start(size.join("x")));
    try {
      await prepare?.(window.desktop, home);
      const [width, height] = size;
      const remembered = {
        width,
        height,
        x: 0,
        y: 0,
        prev_x: 0,
        prev_y: 0,
        maximized: false,
        visible: true,
        decorated: true,
        fullscreen: false,
      };
      home.write({ "~/.config/org.fermi-settings.client/.window-state.json": { main: remembered } });
      const detour = await offline();
      await window.#connect(
        { ...home.env, FERMI_SETTINGS_DETOUR: detour, ...env },
        project ? [home.project] : [],
        waitsForShell,
      );
    } catch (error) {
      await window.desktop.stop();
      throw error;
    }
    return window;
  }

  async #connect(env: Record<string, string>, args: string[], waitsForShell = true): Promise<void> {
    this.#env = env;
    const port = await freePort();
    const driver = this.desktop.run("WebKitWebDriver", [`--port=${port}`], {
      env: { ...env, TAURI_WEBVIEW_AUTOMATION: "true" },
      stdio: ["ignore", "pipe", "pipe"],
    });
    for (const stream of [driver.stdout, driver.stderr]) stream?.on("data", (chunk) => (this.log += chunk));
    this.#driver = driver.pid ?? 0;
    this.#session = `http://127.0.0.1:${port}`;
    await until(() => fetch(`${this.#session}/status`), "the driver");
    const capabilities = {
      alwaysMatch: { "webkitgtk:browserOptions": { binary: BINARY, args }, timeouts: { script: 30_000 } },
    };
    this.#session += `/session/${(await this.send("/session", { capabilities })).sessionId}`;
    await until(() => this.run("return Boolean(document.querySelector('.app'))"), "the first frame");
    await this.run(HELPERS);
    if (!waitsForShell) return;
    await until(
      () => this.run("return document.querySelector('.app').dataset.shell !== 'checking'"),
      "the login shell",
    );
  }

  async send(path: string, body: object) {
    const response = await fetch(this.#session + path, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }

  /** Runs the body of an async function in the page. */
  run = (script: string, ...args: unknown[]) =>
    this.send("/execute/sync", { script: `return (async (...args) => { ${script} })(...arguments)`, args });

  /** Asks the core directly. A refusal comes back as `{ error }`. */
  call = (call: string, args: object = {}) => this.run("return driven.call(args[0])", { call, ...args });

  text = (within?: string): Promise<string> => this.run("return driven.text(args[0])", within ?? null);

  async sees(expected: string | RegExp, within?: string, patience?: number): Promise<void> {
    let shown = "";
    const isShown = async (): Promise<boolean> => {
      shown = await this.text(within);
      return typeof expected === "string" ? shown.includes(expected) : expected.test(shown);
    };
    await until(isShown, "", patience).catch(() =>
      Promise.reject(new Error(`Expected ${expected} in:\n${shown}`)),
    );
  }

  async #act(
    name: string,
    kinds: string,
    within: string | undefined,
    action: (element: string, reference: object) => Promise<unknown>,
  ): Promise<void> {
    const attempt = async (): Promise<boolean> => {
      const found = await this.run("return driven.find(...args)", name, kinds, within ?? null);
      if (found) await action(`/element/${Object.values(found)[0]}`, found);
      return Boolean(found);
    };
    await until(attempt, `"${name}"`).catch(async (error) =>
      Promise.reject(new Error(`${error.message} in:\n${await this.text()}`)),
    );
  }

  click = (name: string, within?: string): Promise<void> =>
    this.#act(name, "button, input", within, (element) => this.send(`${element}/click`, {}));

  /** Replaces a field's text by typing. */
  type = (name: string, text: string, within?: string): Promise<void> =>
    this.#act(name, FIELDS, within, async (_, field) => {
      await this.run("args[0].focus()", field);
      await this.press(KEYS.control, "a");
      await this.keys(text);
    });

  /** The same in one step, as a paste or an input method does it. */
  paste = (name: string, text: string, within?: string): Promise<void> =>
    this.#act(name, FIELDS, within, async (_, field) => {
      await this.run("args[0].focus()", field);
      await this.press(KEYS.control, "a");
      await this.run(
        `const paste = new ClipboardEvent("paste", { clipboardData: new DataTransfer(), bubbles: true, cancelable: true });
         paste.clipboardData.setData("text/plain", args[0]);
         if (document.activeElement.dispatchEvent(paste)) document.execCommand("insertText", false, args[0])`,
        text,
      );
    });

  select = (name: string, option: string, within?: string): Promise<void> =>
    this.#act(name, "select", within, (_, select) =>
      this.run(
        `[...args[0].options].find((option) => option.text.trim() === args[1]).selected = true;
         for (const type of ["input", "change"]) args[0].dispatchEvent(new Event(type, { bubbles: true }))`,
        select,
        option,
      ),
    );

  #keyboard = (actions: object[]): Promise<void> =>
    this.send("/actions", { actions: [{ type: "key", id: "keyboard", actions }] });

  keys = (text: string): Promise<void> =>
    this.#keyboard(
      [...text].flatMap((value) => [
        { type: "keyDown", value },
        { type: "keyUp", value },
      ]),
    );

  /** Holds the keys down together. */
  press = (...keys: string[]): Promise<void> =>
    this.#keyboard([
      ...keys.map((value) => ({ type: "keyDown", value })),
      ...keys.toReversed().map((value) => ({ type: "keyUp", value })),
    ]);

  async go(page: string): Promise<void> {
    await this.run("document.querySelector(`[data-go=${args[0]}]`).click()", page);
    await this.settled();
  }

  settled = (): Promise<unknown> =>
    until(
      () =>
        this.run(
          "await new Promise(requestAnimationFrame); return document.querySelector('[data-page]') && !document.querySelector('[aria-busy=true]') && true",
        ),
      "the page",
    );

  /** Chooses from the menu of a named row. */
  async menu(row: string, item: string): Promise<void> {
    await this.click("Actions for", `[data-name="${row}"]`);
    await this.click(item);
  }

  /** Opens all that is folded in the topmost dialog. */
  unfold = (): Promise<void> => this.run("driven.unfold()");

  /** Says yes to the preview of a change. */
  async confirm(caution: string | RegExp = ""): Promise<void> {
    await this.sees("Make this change?");
    await this.unfold();
    await this.sees(caution);
    await this.click("Apply");
  }

  /** Waits for the toast of a saved change, with every dialog closed. */
  async saved(summary: string | RegExp): Promise<void> {
    await this.sees(summary, ".toast");
  }

  async undo(): Promise<void> {
    await this.click("Undo", ".toast");
    await until(async () => /Undid|Make this change/.test(await this.text()), "the undo");
    if ((await this.text()).includes("Make this change?")) await this.click("Apply");
    await this.saved("Undid");
  }

  /** The display's real pixels. Needs ImageMagick. */
  async screenshot(path: string): Promise<void> {
    await this.run(
      "await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done, 150))))",
    );
    spawnSync("convert", [`xwd:${this.desktop.folder}/Xvfb_screen0`, "-strip", path]);
  }

  /** Asks the app, which the driver started, to quit as a logout does. */
  quit(): void {
    for (const child of this.#children()) process.kill(Number(child), "SIGTERM");
    this.hasEnded = true;
  }

  #children = (): string[] =>
    readdirSync(`/proc/${this.#driver}/task`)
      .flatMap((task) => readFileSync(`/proc/${this.#driver}/task/${task}/children`, "utf8").split(" "))
      .filter(Boolean);

  /** Quits, and starts again on the project that was open. */
  async restart(): Promise<void> {
    this.quit();
    await until(() => this.#children().length === 0, "the app to quit");
    await this.#connect(this.#env, []);
    this.hasEnded = false;
  }

  /** Starts the app a second time, which hands its folder to this window. */
  async launchAgain(folder: string): Promise<void> {
    const second = this.desktop.run(BINARY, [folder], { env: this.#env });
    await until(() => second.exitCode === 0, "the second launch");
  }

  /** Uses the display's own keyboard and mouse, which native dialogs need. */
  xdotool = (...args: string[]): string =>
    spawnSync("xdotool", args, {
      env: { ...process.env, ...this.desktop.env },
      encoding: "utf8",
      timeout: 10_000,
    }).stdout;

  /** Answers the native file dialog that has just been asked for. */
  async pickInDialog(path: string): Promise<void> {
    const find = (): string => this.xdotool("search", "--onlyvisible", "--name", "Select|Open|Save").trim();
    const dialog = await until(find, "the file dialog");
    // With no window manager, keys go to whatever is under the pointer.
    this.xdotool("windowmove", dialog, "0", "0", "mousemove", "400", "300", "windowfocus", "--sync", dialog);
    await sleep(1000);
    // GTK accepts no typed folder while it shows Recent.
    this.xdotool("key", "alt+Home", "sleep", "0.5", "key", "ctrl+l", "sleep", "0.3");
    // A dialog for saving suggests a name.
    this.xdotool("key", "ctrl+a");
    this.xdotool("type", "--delay", "30", path);
    // Return would reach our own window if it came late, so each press waits for its effect.
    await until(
      async () => {
        await sleep(500);
        this.xdotool("key", "Return");
        return until(() => !find(), "", 3000);
      },
      "the file dialog to close",
      20_000,
    );
  }

  close = (): Promise<void> => this.desktop.stop();
}
