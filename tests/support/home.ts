// A temporary home folder and project, and the command line run against them.
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const BINARY = process.env.FERMI_SETTINGS_BINARY ?? join(TARGET, "debug/fermi-settings");
/** The programs of the installed packages, among them real MCP servers. */
export const PACKAGES = join(ROOT, "ui/node_modules/.bin");
export const EVERYTHING = join(PACKAGES, "mcp-server-everything");
export const KEY = "sk-ant-marker0000000000000000-a1b2";
export const SETTINGS = "~/.fermi/settings.json";
export const PRIVATE = "private/.fermi/settings.json";
export const SHARED = "project/.fermi/settings.json";
export const ENV = "~/.fermi/.env";
export const TOKENS = "~/.fermi/state/oauth.json";
export const PROVIDERS = { anthropic: { api_key_env: "ANTHROPIC_API_KEY" } };

export type Files = Record<string, string | Buffer | object>;

/** A home in which Fermi starts, with these settings besides. */
export const ready = (settings: object = {}): Files => ({
  [SETTINGS]: { providers: PROVIDERS, default_model: "anthropic:claude-opus-4-6", ...settings },
  [ENV]: `ANTHROPIC_API_KEY=${KEY}\n`,
});

export const skill = (name: string, description = "Does a thing.", body = "Steps."): string =>
  `---\nname: ${name}\ndescription: ${description}\n---\n\n${body}\n`;

export class Home {
  readonly root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "fermi-settings-")));
  readonly home = join(this.root, "home");
  readonly project = join(this.home, "code/shop-api");
  /** Holds stand-ins for the user's programs, and is first on PATH. */
  readonly bin = join(this.root, "bin");
  readonly env: Record<string, string> = {
    HOME: this.home,
    PATH: `${this.bin}:${dirname(process.execPath)}:/usr/bin:/bin`,
    LANG: "C.UTF-8",
  };

  constructor(files: Files = {}) {
    fs.mkdirSync(this.project, { recursive: true });
    // A login shell that is quick, and reads only this home's profile.
    this.env.SHELL = this.program("login-shell", '[ -f ~/.profile ] && . ~/.profile\neval "$4"');
    // A variable of our web view that reached the browser would spoil what is recorded.
    this.program("xdg-open", `printf '%s\\n' "$1$JSC_useJIT" >> ${this.root}/opened`);
    this.write(files);
  }

  /** The folder under `~/.fermi/projects` that belongs to a project. */
  store(project = this.project): string {
    const hash = createHash("sha256").update(project).digest("hex").slice(0, 6);
    return join(this.home, ".fermi/projects", `${project.split("/").at(-1)}_${hash}`);
  }

  /** Names start with `~/`, `project/`, `private/` or `/`. */
  path(name: string): string {
    const [head = "", ...rest] = name.split("/");
    return join({ "~": this.home, project: this.project, private: this.store() }[head] ?? "/", ...rest);
  }

  write(files: Files): void {
    for (const [name, content] of Object.entries(files)) {
      const path = this.path(name);
      const data =
        typeof content === "string" || Buffer.isBuffer(content)
          ? content
          : `${JSON.stringify(content, null, 2)}\n`;
      fs.mkdirSync(dirname(path), { recursive: true });
      fs.writeFileSync(path, data, { mode: /(\.env|oauth\.json)$/.test(name) ? 0o600 : 0o644 });
    }
  }

  program(name: string, script: string, folder = this.bin): string {
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    return join(folder, name);
  }

  /** Zips a repository that has these skills as `repo.zip` in the root, with whatever is in `repo` already. */
  zipOfSkills(names: string[]): Buffer {
    for (const name of names) this.write({ [`${this.root}/repo/skills/${name}/SKILL.md`]: skill(name) });
    execFileSync("zip", ["-qr", "repo.zip", "repo"], { cwd: this.root });
    return fs.readFileSync(join(this.root, "repo.zip"));
  }

  /** Makes a project one that Fermi has run in. */
  known(project: string, lastActive = "2026-06-01T12:00:00.000Z"): void {
    this.write({
      [join(this.store(project), "project.json")]: { original_path: project, last_active_at: lastActive },
    });
  }

  read = (name: string): string => fs.readFileSync(this.path(name), "utf8");
  exists = (name: string): boolean => fs.existsSync(this.path(name));
  mode = (name: string): number => fs.statSync(this.path(name)).mode & 0o777;
  json = (name: string) => JSON.parse(this.read(name));

  /** What the browser or file manager was asked to open. */
  opened = (): string[] =>
    this.exists(`${this.root}/opened`) ? this.read(`${this.root}/opened`).trim().split("\n") : [];

  /** The files under the home folder that hold `text`, apart from Fermi itself. */
  holding(text: string): string[] {
    const names = fs.readdirSync(this.home, { recursive: true }) as string[];
    const decoded = (content: string): string =>
      content.replace(/"bytes":"([^"]*)"/g, (_, bytes) => Buffer.from(bytes, "base64").toString());
    return names.filter(
      (name) =>
        !name.startsWith(".fermi/bin/") &&
        fs.statSync(join(this.home, name), { throwIfNoEntry: false })?.isFile() &&
        decoded(this.read(`~/${name}`)).includes(text),
    );
  }

  cli(args: string[], input = "") {
    return spawnSync(BINARY, args, { env: this.env, input, encoding: "utf8", maxBuffer: 2 ** 28 });
  }

  inspect = () => JSON.parse(this.cli(["inspect", "--json", "--project", this.project]).stdout);

  remove(): void {
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
