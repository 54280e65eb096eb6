// Runs a ready-made hook, or one that was not written for Fermi.
// Fermi Settings put this file here, and Fermi's own program runs it.
//
//   runner.ts claude [--matcher=M] [--if=GLOB] [--shell=sh|bash|powershell|none] [--background] -- COMMAND [ARG…]
//   runner.ts block-commands TEXT…
//   runner.ts protect-files NAME_OR_PATH…
//   runner.ts notify LINE…
//   runner.ts remind LINE…
//
// It reads Fermi's event and prints Fermi's reply. If it fails it exits 1, which blocks where the hook is a guard.

import { spawn, spawnSync, type SpawnSyncReturns } from "node:child_process";
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";

type Fields = Record<string, unknown>;
type Names = Record<string, string>;

interface FermiEvent {
  event: string;
  toolName?: string;
  toolArgs?: Fields;
  toolCallId?: string;
  userPrompt?: string;
  agentId?: string;
}

interface FermiReply {
  decision?: "deny";
  reason?: string;
  additionalContext?: string;
  updatedInput?: Fields;
}

interface ClaudeAnswer {
  decision?: string;
  reason?: string;
  continue?: boolean;
  stopReason?: string;
  hookSpecificOutput?: {
    permissionDecision?: string;
    permissionDecisionReason?: string;
    additionalContext?: string;
    updatedInput?: Fields;
  };
}

/** What a hook reads. `back` turns a tool's changed input into Fermi's arguments. */
interface Call {
  input: Fields;
  back?: (updated: Fields) => Fields;
}

const PROJECT = process.cwd();
const MOST_OUTPUT = 64 * 1024 * 1024;
const NO_WAY_ROUND = "Do not look for another way to do it; tell the user instead.";
/** Large folders that Fermi's search leaves out. */
const NEVER_SEARCHED = [".git", "node_modules", "target", "vendor", ".venv", "venv", "__pycache__"];
/** Windows shows a notification only for an app that it knows, so this one is PowerShell's. */
const WINDOWS_TOAST = [
  "$ErrorActionPreference = 'Stop'",
  "$manager = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]",
  "$xml = $manager::GetTemplateContent('ToastText02')",
  "$texts = $xml.GetElementsByTagName('text')",
  "$texts.Item(0).InnerText = $env:FERMI_NOTICE_TITLE",
  "$texts.Item(1).InnerText = $env:FERMI_NOTICE_BODY",
  "$app = '{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\\WindowsPowerShell\\v1.0\\powershell.exe'",
  "$manager::CreateToastNotifier($app).Show([Windows.UI.Notifications.ToastNotification]::new($xml))",
].join("; ");

/** Claude Code's names for Fermi's tools. Any other tool keeps its own. */
const TOOL_NAMES: Record<string, string[]> = {
  bash: ["Bash"],
  bash_background: ["Bash"],
  bash_output: ["BashOutput", "TaskOutput"],
  kill_shell: ["KillShell", "KillBash", "TaskStop"],
  read_file: ["Read"],
  list_dir: ["LS"],
  glob: ["Glob"],
  grep: ["Grep"],
  write_file: ["Write"],
  edit_file: ["Edit", "MultiEdit"],
  web_fetch: ["WebFetch"],
  web_search: ["WebSearch"],
  spawn: ["Agent", "Task"],
  skill: ["Skill"],
  ask: ["AskUserQuestion"],
};

/** Fermi's arguments that Claude Code calls something else. */
const ARGUMENT_NAMES: Record<string, Names> = {
  read_file: { path: "file_path" },
  write_file: { path: "file_path" },
  spawn: { task: "prompt", template: "subagent_type", id: "description" },
  skill: { name: "skill", arguments: "args" },
};

const renamed = (object: Fields, names: Names): Fields =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [names[key] ?? key, value]));
const inverted = (names: Names): Names =>
  Object.fromEntries(Object.entries(names).map(([key, value]) => [value, key]));
const absolute = (file: unknown): string => path.resolve(PROJECT, String(file ?? ""));
const deny = (reason?: string): FermiReply => ({
  decision: "deny",
  reason: String(reason || "A hook blocked this."),
});

/** A matcher of plain names is a list. Any other is a regular expression. */
function matches(matcher: string | undefined, name: string): boolean {
  if (!matcher) return true;
  if (/^[\w|, -]+$/.test(matcher)) return matcher.split(/[|,]/).some((own) => own.trim() === name);
  return new RegExp(matcher).test(name);
}

/** Whether a part of `command` may fit `glob`. In doubt it does, so that a guard sees too much and not too little. */
function mayFit(glob: string, command: string): boolean {
  const literal = (text: string): string => text.replace(/[^\w\s]/g, "\\$&").replace(/\s+/g, "\\s+");
  const pieces = glob.replace(/[: ]\*$/, "").split("*");
  return new RegExp(`(^|[\\s;&|(\`/])${pieces.map(literal).join("[^]*")}($|[\\s;&|)\`])`).test(command);
}

/** Fermi's one call holds several edits. Each becomes an Edit, or all become one MultiEdit. */
function editCalls(name: string, args: Fields): Call[] {
  const file_path = absolute(args.path);
  const listed: Fields[] = Array.isArray(args.edits) ? args.edits : [];
  const names = { old_str: "old_string", new_str: "new_string" };
  const edits = listed.map((edit) => renamed(edit, names));
  if (args.append_str || !edits.length) edits.push({ old_string: "", new_string: args.append_str ?? "" });
  const restore = (file: unknown): Fields => {
    const own = edits.map((edit) => renamed(edit, inverted(names)));
    const appended = own[listed.length]?.new_str;
    return { path: file, edits: own.slice(0, listed.length), ...(appended ? { append_str: appended } : {}) };
  };
  const whole = (updated: Fields): Fields => {
    if (Array.isArray(updated.edits)) edits.splice(0, edits.length, ...updated.edits);
    return restore(updated.file_path ?? args.path);
  };
  if (name === "MultiEdit") return [{ input: { file_path, edits }, back: whole }];
  return edits.map((edit) => ({
    input: { file_path, ...edit },
    back({ file_path: file = args.path, ...updated }) {
      Object.assign(edit, updated);
      return restore(file);
    },
  }));
}

/** The calls that Claude Code would have made. */
function toolCalls(tool: string, name: string, args: Fields): Call[] {
  if (tool === "edit_file") return editCalls(name, args);
  const names = ARGUMENT_NAMES[tool] ?? {};
  const input = renamed(args, names);
  if (names.path) input.file_path = absolute(args.path);
  if (tool === "list_dir") input.path = absolute(args.path);
  if (tool === "grep" && Array.isArray(args.pattern)) input.pattern = args.pattern.join("|");
  if (tool === "bash_background") input.run_in_background = true;
  if (tool === "bash" && args.timeout) input.timeout = Number(args.timeout) * 1000;
  const back = (updated: Fields): Fields => {
    const own = renamed(updated, inverted(names));
    if (name === "Bash") delete own.run_in_background;
    if (tool === "bash" && own.timeout) own.timeout = Math.ceil(Number(own.timeout) / 1000);
    return own;
  };
  return [{ input, back }];
}

/** What the hook is to read, once for each run. There is none if the event is not for it. */
function claudeEvents(event: FermiEvent, options: { matcher?: string; if?: string }): Call[] {
  const common = {
    hook_event_name: event.event,
    session_id: `fermi-${process.ppid}`,
    transcript_path: "",
    permission_mode: "default",
    cwd: PROJECT,
    prompt: event.userPrompt,
    agent_id: event.event.startsWith("Subagent") ? event.agentId : undefined,
    reason: event.event === "SessionEnd" ? "other" : undefined,
  };
  if (event.toolName === undefined) return [{ input: common }];
  const [tool, args] = [event.toolName, event.toolArgs ?? {}];
  const name = (TOOL_NAMES[tool] ?? [tool]).find((own) => matches(options.matcher, own));
  if (!name) return [];
  if (options.if && !(name === "Bash" && mayFit(options.if, String(args.command)))) return [];
  const cwd = name === "Bash" ? absolute(args.cwd) : PROJECT;
  return toolCalls(tool, name, args).map(({ input, back }) => ({
    input: { ...common, cwd, tool_name: name, tool_input: input, tool_use_id: event.toolCallId },
    back,
  }));
}

/** On Windows, the `bash` on the PATH is usually that of WSL. */
function gitBash({
  CLAUDE_CODE_GIT_BASH_PATH,
  FERMI_GIT_BASH_PATH,
  PATH = "",
  ProgramFiles = "",
}: NodeJS.ProcessEnv): string | undefined {
  const besideGit = PATH.split(path.delimiter)
    .filter((folder) => existsSync(path.join(folder, "git.exe")))
    .map((folder) => path.join(folder, "..", "bin", "bash.exe"));
  const usual = path.join(ProgramFiles, "Git", "bin", "bash.exe");
  const places = [CLAUDE_CODE_GIT_BASH_PATH, FERMI_GIT_BASH_PATH, ...besideGit, usual];
  return places.find((place) => place && path.isAbsolute(place) && existsSync(place));
}

/** The program and its arguments, as Claude Code would start them on this system. */
function commandLine(shell: string, [command, ...args]: string[]): [string, ...string[]] {
  if (!command) throw new Error("it names no command");
  const withProject = (word: string, project = PROJECT): string =>
    word.replaceAll("${CLAUDE_PROJECT_DIR}", () => project);
  if (shell === "none") return [withProject(command), ...args.map((word) => withProject(word))];
  const isWindows = process.platform === "win32";
  const posix = shell !== "powershell" && (isWindows ? gitBash(process.env) : shell);
  if (posix) return [posix, "-c", command];
  const line = withProject(command, "${env:CLAUDE_PROJECT_DIR}");
  // Otherwise PowerShell turns a script's exit code 2 into 1.
  const script = `${line}\nexit $LASTEXITCODE`;
  return [isWindows ? "powershell.exe" : "pwsh", "-NoProfile", "-NonInteractive", "-Command", script];
}

function parsed(output: string): ClaudeAnswer | undefined {
  try {
    return output.startsWith("{") ? JSON.parse(output) : undefined;
  } catch {
    return undefined;
  }
}

/** Fermi's reply for one run. As in Claude Code, a failure other than exit code 2 does not block. */
function reply(
  eventName: string,
  { status, stdout, stderr }: SpawnSyncReturns<string>,
  back: Call["back"],
): FermiReply {
  const answer = parsed(stdout.trim());
  const { permissionDecision, permissionDecisionReason, additionalContext, updatedInput } =
    answer?.hookSpecificOutput ?? {};
  const reason = permissionDecisionReason || answer?.reason;
  if (status === 2) return deny(stderr.trim() || reason);
  if (answer?.continue === false) return deny(answer.stopReason || reason);
  if (permissionDecision === "deny" || ["block", "deny"].includes(answer?.decision ?? ""))
    return deny(reason);
  if (["ask", "defer"].includes(permissionDecision ?? "")) {
    return deny(`A hook wants the user to confirm this, and Fermi cannot ask for it. ${reason ?? ""}`.trim());
  }
  if (status !== 0) console.error(`The hook failed with exit code ${status}, which does not block.`);
  const plain = !answer && status === 0 && eventName === "UserPromptSubmit" ? stdout.trim() : "";
  return {
    additionalContext: additionalContext || plain,
    updatedInput: updatedInput && back?.(updatedInput),
  };
}

function claude(event: FermiEvent, args: string[]): FermiReply {
  const text = { type: "string" } as const;
  const known = { matcher: text, if: text, shell: text, background: { type: "boolean" } } as const;
  const { values: options, positionals } = parseArgs({ args, options: known, allowPositionals: true });
  const [program, ...rest] = commandLine(options.shell ?? "sh", positionals);
  const env: NodeJS.ProcessEnv = { ...process.env, CLAUDE_PROJECT_DIR: PROJECT };
  // A hook that starts Fermi, or any other program built with Bun, must get that program.
  delete env.BUN_BE_BUN;
  const notes = new Set<string>();
  let updatedInput: Fields | undefined;
  for (const call of claudeEvents(event, options)) {
    const [input, common] = [JSON.stringify(call.input), { env, windowsHide: true }];
    if (options.background) {
      const child = spawn(program, rest, { ...common, detached: true, stdio: ["pipe", "ignore", "ignore"] });
      child.stdin.on("error", () => {}).end(input);
      child.unref();
      continue;
    }
    const run = spawnSync(program, rest, { ...common, input, encoding: "utf8", maxBuffer: MOST_OUTPUT });
    if (typeof run.status !== "number") throw new Error(run.error?.message ?? `ended by ${run.signal}`);
    process.stderr.write(run.stderr);
    const answer = reply(event.event, run, call.back);
    if (answer.decision) return answer;
    if (answer.additionalContext) notes.add(answer.additionalContext);
    updatedInput = answer.updatedInput ?? updatedInput;
  }
  return { additionalContext: [...notes].join("\n\n") || undefined, updatedInput };
}

/** Capitals and the amount of space between words make no difference. */
function blockCommands({ toolArgs }: FermiEvent, texts: string[]): FermiReply {
  const plain = (text: string): string =>
    text
      .replace(/\\\r?\n/g, "")
      .replace(/\s+/g, " ")
      .toLowerCase();
  const command = plain(String(toolArgs?.command ?? ""));
  const found = texts.find((text) => command.includes(plain(text)));
  return found ? deny(`The user has blocked commands that contain "${found}". ${NO_WAY_ROUND}`) : {};
}

const slashed = (file: string): string => file.replaceAll(path.sep, "/");
const fromHome = (file: string): string => file.replace(/^(~|\$HOME|\$\{HOME\})(?=$|[/\\])/, () => homedir());

/** Where `file` is once links are followed, though its last parts may not exist yet. */
function real(file: string): string {
  try {
    return realpathSync(file);
  } catch {
    const parent = path.dirname(file);
    return parent === file ? file : path.join(real(parent), path.basename(file));
  }
}

/** A name counts in any folder, and a path from the project. Either covers all that is inside it. */
function filePattern(typed: string): RegExp {
  const wildcards: Names = { "**/": "(.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" };
  const source = (glob: string): string =>
    slashed(glob).replace(/\*\*\/?|[*?]|[.+^${}()|[\]\\]/g, (sign) => wildcards[sign] ?? `\\${sign}`);
  const glob = slashed(fromHome(typed)).replace(/(.)\/+$/, "$1");
  if (!glob.includes("/") && glob !== ".") return new RegExp(`(^|/)${source(glob)}(/|$)`, "i");
  const places = [absolute(glob), real(absolute(glob))].map((place) => source(place).replace(/\/$/, ""));
  return new RegExp(`^(${places.join("|")})(/|$)`, "i");
}

/** Tells whether a file is among `typed`, by the name given or through a link. */
function protection(typed: string[]): (file: string) => boolean {
  const patterns = typed.map(filePattern);
  // The folders that the project is in do not count as names, or one of them could cover all of it.
  const inProject = (file: string): string =>
    (file + path.sep).startsWith(PROJECT + path.sep) ? file.slice(PROJECT.length) : file;
  const fits = (file: string): boolean =>
    patterns.some((pattern) =>
      pattern.test(slashed(pattern.source.startsWith("^") ? file : inProject(file))),
    );
  return (file) => fits(file) || fits(real(file));
}

/** The files that a search of `place` may read. */
function* searched(place: string, seen = new Set<string>()): Generator<string> {
  try {
    const entry = statSync(place);
    if (entry.isFile() && entry.size <= MOST_OUTPUT) yield place;
    if (!entry.isDirectory() || seen.has(real(place))) return;
    seen.add(real(place));
    for (const name of readdirSync(place)) {
      if (!NEVER_SEARCHED.includes(name)) yield* searched(path.join(place, name), seen);
    }
  } catch {
    // What cannot be read here, Fermi cannot read either.
  }
}

/** Whether the search would show a line of `file`. */
function wouldShow(file: string, pattern: unknown): boolean {
  const patterns = [pattern].flat().map((one) => ["", "i"].map((flags) => new RegExp(String(one), flags)));
  const lines = readFileSync(file, "utf8").split("\n");
  return patterns.flat().some((one) => lines.some((line) => one.test(line)));
}

/** A command is judged only by the files that it names. */
function protectFiles({ toolName, toolArgs: args = {} }: FermiEvent, typed: string[]): FermiReply {
  const isProtected = protection(typed);
  const refusal = (file: string, advice = NO_WAY_ROUND): FermiReply =>
    deny(`The user does not let you read or change ${path.relative(PROJECT, file) || file}. ${advice}`);
  const command = String(args.command ?? "");
  const quoted = [...command.matchAll(/"([^"]*)"|'([^']*)'/g)].map(
    ([, double, single]) => double ?? single ?? "",
  );
  const words = [...command.split(/[\s"'`;|&<>()=:,]+/), ...quoted].filter(Boolean);
  const place = absolute(fromHome(String(args.path ?? args.cwd ?? "")));
  const named = [place, ...words.map((word) => path.resolve(place, fromHome(word)))].find(isProtected);
  if (named) return refusal(named);
  for (const file of toolName === "grep" ? searched(place) : []) {
    if (isProtected(file) && wouldShow(file, args.pattern))
      return refusal(file, "Search a folder that does not hold it.");
  }
  return {};
}

/** The texts are arguments or variables, and never part of a script. */
function notifier(title: string, body: string): [string, ...string[]] {
  if (process.platform === "darwin") {
    const script = [
      "on run argv",
      "display notification (item 2 of argv) with title (item 1 of argv)",
      "end run",
    ];
    return ["osascript", ...script.flatMap((line) => ["-e", line]), "--", title, body];
  }
  if (process.platform === "win32")
    return ["powershell.exe", "-NoProfile", "-NonInteractive", "-Command", WINDOWS_TOAST];
  // A body is read as markup, with backslash escapes.
  const escapes: Names = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "\\": "\\\\" };
  return [
    "notify-send",
    "--app-name=Fermi",
    "--",
    title,
    body.replace(/[&<>\\]/g, (sign) => escapes[sign] ?? sign),
  ];
}

function notify({ agentId }: FermiEvent, lines: string[]): FermiReply {
  const [title, body] = [lines.join(" "), [agentId, path.basename(PROJECT)].filter(Boolean).join(" · ")];
  const [program, ...args] = notifier(title, body);
  const env = { ...process.env, FERMI_NOTICE_TITLE: title, FERMI_NOTICE_BODY: body };
  const run = spawnSync(program, args, { env, encoding: "utf8", windowsHide: true });
  if (run.status !== 0) throw new Error(run.error?.message ?? `${program} failed: ${run.stderr.trim()}`);
  return {};
}

const remind = (_: FermiEvent, lines: string[]): FermiReply => ({ additionalContext: lines.join("\n") });

/** Each takes Fermi's event and its own arguments, and gives Fermi's reply. */
const JOBS: Record<string, (event: FermiEvent, args: string[]) => FermiReply> = {
  claude,
  "block-commands": blockCommands,
  "protect-files": protectFiles,
  notify,
  remind,
};

try {
  const [name = "", ...args] = process.argv.slice(2);
  const job = JOBS[name];
  if (!job) throw new Error(`there is no job "${name}"`);
  process.stdout.write(JSON.stringify(job(JSON.parse(readFileSync(0, "utf8")), args)));
} catch (error) {
  console.error(`The hook could not be run: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
