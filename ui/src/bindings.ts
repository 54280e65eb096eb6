// Generated from the Rust types by the `bindings` test.
import type { MessageKey } from "./lib/messages";

export type Access = "key" | "sign_in" | "local" | "custom";

export type Account = { name: string | null, plan: string | null, usage: Array<UsageWindow>,
/**
 * Why there is less to show.
 */
remark: Text | null,
/**
 * Whether the service still takes the sign-in, if it has said.
 */
is_accepted: boolean | null, };

export type Action = "allow" | "deny" | string;

export type Address = {
/**
 * Where Fermi would send its requests.
 */
request_url: string,
/**
 * What was meant, if a whole endpoint was pasted.
 */
suggestion: Endpoint | null, };

export type Advice = "replace_key" | "sign_in_again" | "check_account" | "other_model" | "check_network" | "start_server" | "try_later" | "reinstall";

export type Agent = { name: string, description: string,
/**
 * Empty where `tools` lists them instead.
 */
tool_tier: string, tools: Array<string>,
/**
 * `all`, `none`, or empty where `mcp_servers` lists them.
 */
mcp_tools: string, mcp_servers: Array<string>, model: string, max_tool_rounds: number, };

export type AgentChange = { "do": "create", layer: Layer, copy_of: string | null, now: AgentForm, } | { "do": "save", id: string, was: AgentForm, now: AgentForm, } | { "do": "add_knowledge", id: string, name: string, };

export type AgentChoices = {
/**
 * The empty value stands for tools that are named one by one.
 */
tool_tiers: Array<Labelled>,
/**
 * The empty value stands for servers that are named one by one.
 */
mcp_tools: Array<Labelled>, fewest_rounds: number, packs: Array<[string, Array<string>]>,
/**
 * The tools of each tier, which are the first to be ticked when it is left.
 */
tier_tools: Array<[string, Array<string>]>,
/**
 * Each tool of the packs, by its plain name.
 */
tools: Array<Labelled>, servers: Array<string>, };

export type AgentForm = { agent: Agent, prompt: string, };

export type AgentStarter = { title: Text, description: Text, prompt: Text, agent: Agent, };

export type AgentView = { form: AgentForm, knowledge: Array<FileRef>, };

export type AgentsView = { agents: Array<ItemRow<ListedAgent>>, prompts: Array<PromptView>,
/**
 * What a new agent starts as.
 */
blank: AgentForm, starters: Array<AgentStarter>,
/**
 * Where Fermi reads the user's agents from, which a project's private folder is not.
 */
layers: Array<Layer>, choices: AgentChoices, };

export type AlignedLine = { sides: [NumberedLine | null, NumberedLine | null], differs: boolean, };

export type Appearance = { language: Language | null, theme: Theme | null,
/**
 * Raw keys, paths and command lines are shown.
 */
details: boolean, };

export type Area = "general" | "providers" | "models" | "mcp" | "skills" | "hooks" | "agents" | "permissions" | "memory";

export type Arg = string | Text;

export type Ask = { id: string, label: Text, default: string, required: boolean,
/**
 * The answer is a secret.
 */
hidden: boolean, };

export type Assignment = { key: string, label: Text,
/**
 * What the tier or the agent is for.
 */
help: Text, placement: Placement, name: string, model_label: string, level: string, levels: Array<Labelled>, };

export type BarredModel = { model: Model, reason: Text, };

export type Candidate = {
/**
 * What the window picks it by, since its server may hold secrets and stays here.
 */
id: string, name: string, verdict: Verdict, notes: Array<Text>, questions: Array<Question>, target: string, can_unwrap: boolean,
/**
 * The layers that have a different server of this name.
 */
clashes_in: Array<Layer>,
/**
 * The layers that have this very server.
 */
already_in: Array<Layer>, };

export type CapabilityGroup = {
/**
 * None for what Fermi's runtime acts on before Fermi begins.
 */
area: Area | null, items: Array<CapabilityView>, };

export type CapabilityView = { sentence: Text,
/**
 * The command that ends the sentence, set apart so that it cannot pass for our words.
 */
line: string | null, };

export type Cell = { layer: Layer, state: CellState, value: JsonValue | null, shown: Text | null,
/**
 * What applies with this layer on top, its own value or an inherited one.
 */
applies: JsonValue, inherits_from: Layer | null, why_ignored: Text | null,
/**
 * The problem that explains `why_ignored`.
 */
problem: string | null, };

export type CellState = "absent" | "used" | "overridden" | "same_as_below" | "ignored";

export type Change = { "of": "setting" } & SettingChange | { "of": "variable" } & EnvChange | { "of": "search" } & SearchChange | { "of": "provider" } & ProviderChange | { "of": "model" } & ModelChange | { "of": "server" } & ServerChange | { "of": "skill" } & SkillChange | { "of": "hook" } & HookChange | { "of": "agent" } & AgentChange | { "of": "rule" } & RuleChange | { "of": "folder" } & FolderChange | { "of": "document" } & DocumentChange | { "of": "difference" } & RowChange;

export type ChangeSubject = { kinds: Array<ChangedKind>, places: Array<ChangedPlace>, };

export type ChangedKind = "setting" | "model" | "provider" | "key" | "server" | "skill" | "hook" | "agent" | "prompt" | "rule" | "memory" | "file";

export type ChangedPlace = { layer: Layer, project: string | null, };

export type Checklist = { id: string, groups: Array<ChecklistGroup>, };

export type ChecklistGroup = { project: Project | null, lines: Array<Line>, };

export type ChecklistSource = { "from": "tool", tool: OtherTool, } | { "from": "file", id: string, passphrase: string | null, };

export type Choice = { value: JsonValue, label: Text, };

export type ClashWords = { text: string,
/**
 * The other side does not have it.
 */
differs: boolean, };

export type Column = { key: string, label: Text,
/**
 * What a project gets if it says nothing.
 */
inherited: Override, };

export type ComparedField = { label: Text, sides: [Text | null, Text | null], differs: boolean, };

export type ComparedFile = { name: string,
/**
 * Why its text is not shown.
 */
withheld: Text | null, lines: Array<AlignedLine>, };

export type Comparison = {
/**
 * Those in view.
 */
rows: Array<Row>,
/**
 * How many rows the search finds.
 */
matching: number,
/**
 * Some layer only repeats what would apply without it, in view or not.
 */
has_repeats: boolean,
/**
 * The command that starts Fermi with the trial flags.
 */
command: string,
/**
 * The agents that a trial templates folder adds.
 */
launch_agents: Array<string>, launch_obstacle: Text | null, };

export type Consent = {
/**
 * The id of the project that the user was looking at.
 */
project: string | null,
/**
 * The question that the user said yes to.
 */
question: string | null,
/**
 * The user's value wins over one that was saved meanwhile.
 */
overwrite: boolean,
/**
 * Save the portable forms that the question offered, in place of what was typed.
 */
portable?: boolean, };

export type Contest = {
/**
 * The text on disk that the others were made from.
 */
base: string, clashes: Array<ShownClash>,
/**
 * How many more there are.
 */
more: number, with_mine: string, with_theirs: string,
/**
 * Only lines can stand twice, and a key cannot.
 */
with_both: string | null, };

export type Conversation = { id: string, title: string, last_active: string, turns: number, };

export type CustomProxy = {
/**
 * It may have a user name and a password in it.
 */
address: string, user: string,
/**
 * If empty, the stored one is kept, as long as the proxy and the user name are the same.
 */
password: string, exceptions: string, };

export type Details = { fields: Array<ComparedField>, files: Array<ComparedFile>,
/**
 * How many more files differ.
 */
files_left_out: number, };

export type DiffLine = { kind: LineKind, text: string, };

export type Difference = { kind: ItemKind,
/**
 * A setting's key, or the item's name.
 */
name: string, label: Text, change: Fate,
/**
 * Where it comes from on the second side, or if it is gone, the layer that hides it or else had it.
 */
layer: Layer,
/**
 * Each side in a few words, without secrets.
 */
before: Text | null, after: Text | null, };

export type Document = { file: FileRef, text: string, exists: boolean, };

export type DocumentChange = { "do": "save", id: string, base: string, text: string, } | { "do": "delete", id: string, };

export type EditedPick = { form: ServerForm | null,
/**
 * The candidate's.
 */
id: string, name: string, unwrap: boolean, answers: Record<string, string>,
/**
 * It takes the place of a server of the same name.
 */
replace: boolean, };

export type Endpoint = { label: string, base_url: string, protocol: Protocol, models: Array<EndpointModel>, };

export type EndpointModel = { id: string, context_length: number | null, max_output_tokens: number | null, multimodal: boolean, thinking_levels: Array<string>, web_search: boolean, };

export type EntryView = {
/**
 * A newer version wrote it, so it can be neither shown nor undone.
 */
is_newer: boolean,
/**
 * The summary, with settings called by their names.
 */
title: Text, subject: ChangeSubject | null, version: number, id: string,
/**
 * Unix milliseconds.
 */
time: number, summary: Text, files: Array<string>,
/**
 * Another program made the change.
 */
outside: boolean,
/**
 * What one of Fermi's own saves dropped.
 */
lost: Text | null, undoes: string | null, undone: boolean,
/**
 * The projects whose own files it changed.
 */
projects: Array<string>,
/**
 * It put something in the trash.
 */
trashed: boolean, };

export type EnvChange = { "do": "add", name: string, value: string, } | { "do": "set", name: string, value: string, } | { "do": "remove", name: string, };

export type EventView = { label: Text, help: Text, filters_tools: boolean, filters_agents: boolean, name: string,
/**
 * What it receives, besides `event` and `timestamp`.
 */
fields: Array<string>,
/**
 * Its decision counts, and so does `failClosed`.
 */
can_deny: boolean,
/**
 * `SessionStart` fires before hooks are loaded.
 */
fires: boolean, };

export type ExplainedChoice = { value: JsonValue, label: Text, help: Text, };

export type Exported = { summary: Text, notes: Array<Text>, };

export type Failure = { cause: Text, advice: Advice, };

export type Fate = "added" | "changed" | "off" | "on" | "removed";

export type FermiVerdict = { stage: Stage, headline: Text, detail: Text,
/**
 * Whatever the stage, once the shell has said where programs are.
 */
needs_install: boolean,
/**
 * The last test of the model in use, with the key in use.
 */
test: TestResult | null,
/**
 * A doubt about the key that the test neither lays to rest nor repeats.
 */
key_check: KeyCheck | null,
/**
 * One to try in the place of a model that was refused.
 */
next_model: Model | null, };

export type Field = string | { keep: string, shown: string, };

export type FileDiff = { path: string,
/**
 * What happens that the lines do not show.
 */
remark: Text | null, lines: Array<DiffLine>, };

export type FileRef = { id: string, path: string, };

export type FolderChange = { "do": "move", kind: FolderKind, id: string, to: Layer, } | { "do": "delete", kind: FolderKind, id: string, };

export type FolderKind = "skills" | "hooks" | "agents";

export type Found<T> = { name: string, layer: Layer,
/**
 * The file that describes it. A built-in one has none where Fermi is not installed.
 */
file: FileRef, standing: Standing,
/**
 * Why Fermi does not load it.
 */
why: Text | null,
/**
 * The layers of those whose place it takes.
 */
hides: Array<Layer>, details: T, };

export type FoundTool = { tool: OtherTool, name: string, is_found: boolean, };

export type Frame = { home: string, project: Project | null, layers: Array<LayerFile>, startup: Startup, verdict: FermiVerdict,
/**
 * Nothing is set up, and that is not because a file is broken.
 */
is_first_run: boolean,
/**
 * Other tools' setups are still to be offered, if any is found.
 */
offers_moving: boolean, shell: ShellState, in_use: ModelInUse,
/**
 * Where another model must be picked to take this one's place, in the open project alone if there is one.
 */
model_layer: Layer, level: Text, mode: Text, mode_layer: Layer | null, is_yolo: boolean,
/**
 * What the project's shared files run or allow.
 */
capabilities: Array<CapabilityGroup>,
/**
 * What they need that this user lacks.
 */
needs: Array<Need>,
/**
 * What they will need unless the login shell brings it. The first frame keeps a row for each.
 */
needs_in_doubt: Array<Need>, problems: Array<Problem>, dismissed: Array<Problem>, };

export type Freshness = "current" | "outdated" | "unknown";

export type GeneralRow = { help: Text, has_effect: boolean,
/**
 * One for each of its cells.
 */
placements: Array<Placement>,
/**
 * Those of its options that have an explanation of their own.
 */
explained: Array<ExplainedChoice>, key: string, label: Text, group: Group, kind: ValueKind, global_only: boolean, options: Array<Choice>, cells: Array<Cell>, shown: Text, source: Source,
/**
 * A project's layer, or an ignored value, makes it worth a look.
 */
differs: boolean, };

export type Group = "safety" | "model" | "context" | "sub_agents" | "appearance" | "updates" | "tiers" | "pins" | "servers" | "skills" | "hidden";

export type HookChange = { "do": "create", layer: Layer, now: HookForm, } | { "do": "save", id: string, was: HookForm, now: HookForm, } | { "do": "create_recipe", layer: Layer, now: RecipeForm, } | { "do": "save_recipe", id: string, was: RecipeForm, now: RecipeForm, } | { "do": "switch", id: string, layer: Layer, on: boolean, };

export type HookForm = { name: string, event: string, tool_names: Array<string>, agent_ids: Array<string>, timeout_ms: number | null, fail_closed: boolean, disabled: boolean, command: Field, args: Array<Field>, env: { [key in string]: Field }, };

export type HookView = { form: HookForm,
/**
 * What a recipe does, or the command that any other hook runs.
 */
summary: Text, recipe: RecipeForm | null, original: Original | null, };

export type ImportSource = { tool: string, path: string, candidates: Array<Candidate>, fault: Text | null, };

export type InView = { search: string, count: number, };

export type Installation = { path: string, version: string | null, is_newer: boolean,
/**
 * It is not in `~/.fermi/bin`, so an update is installed beside it and not over it.
 */
is_elsewhere: boolean, other_copy: Text | null, };

export type ItemKind = "setting" | "server" | "skill" | "hook" | "agent" | "prompt" | "rule" | "memory";

export type ItemRow<T> = {
/**
 * The other definitions of its name, highest first.
 */
overridden: Array<Found<T>>,
/**
 * One for each layer that can be chosen. Empty if it cannot be switched.
 */
switches: Array<RowSwitch>, name: string, layer: Layer,
/**
 * The file that describes it. A built-in one has none where Fermi is not installed.
 */
file: FileRef, standing: Standing,
/**
 * Why Fermi does not load it.
 */
why: Text | null,
/**
 * The layers of those whose place it takes.
 */
hides: Array<Layer>, details: T, };

export type ItemSort = "project" | "provider" | "setting" | "memory" | "server" | "skill" | "command" | "agent" | "hook" | "rule";

export type ItemsInView<T> = { rows: Array<ItemRow<T>>,
/**
 * How many rows the search finds.
 */
matching: number,
/**
 * Of every row.
 */
names: Array<string>,
/**
 * Some row is not one that comes with Fermi.
 */
has_own: boolean,
/**
 * Fermi loads some row's item.
 */
has_loaded: boolean, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type KeyCheck = { verdict: KeyVerdict, detail: Text | null, };

export type KeyVerdict = "works" | "rejected" | "limited" | "unreachable" | "unknown";

export type Labelled = { value: string, label: Text, };

export type Language = "en" | "zh-CN";

export type Layer = "bundled" | "global" | "private" | "project" | "launch";

export type LayerFile = { layer: Layer, file: FileRef, exists: boolean, is_broken: boolean, };

export type LayerTexts = { lines: Array<AlignedLine>,
/**
 * Why a side's text is not shown.
 */
unopened: [Text | null, Text | null], };

export type Line = { number: number, sort: ItemSort, name: Text, origin: string, layer: Layer, prospect: Prospect,
/**
 * Why it cannot work, or else why it is not ticked.
 */
warnings: Array<Text>, changes: Array<Text>, asks: Array<Ask>,
/**
 * A question, and its possible answers.
 */
choice: [Text, Array<Text>] | null, };

export type LineKind = "same" | "added" | "removed" | "gap";

export type ListStatus = { id: string, name: string,
/**
 * When its service last gave a list, in Unix milliseconds.
 */
listed_at: number | null,
/**
 * How many can be picked.
 */
count: number,
/**
 * Why the latest request brought no list.
 */
failure: Text | null, barred: Array<BarredModel>, };

export type ListedAgent = { description: string,
/**
 * Our own words for one that comes with Fermi.
 */
about: Text | null,
/**
 * The setting that chooses its model.
 */
model_setting: string, };

export type ListedDifference = { difference: Difference, sides: [ListedSide, ListedSide],
/**
 * How the second side runs or allows more.
 */
alert: Text | null, has_details: boolean, actions: Array<RowAction>, };

export type ListedSide = { words: Text, layer: Layer | null, };

export type Listing = { summary: Text, rows: Array<ListedDifference>, };

export type LocalModelView = { id: string,
/**
 * Fermi's settings have it.
 */
is_added: boolean, state: Text,
/**
 * Fermi would not work with it as things stand.
 */
is_troubled: boolean,
/**
 * What can be done about it, and the words of its button.
 */
step: [LocalStep, Text] | null, };

export type LocalServer = { id: string, name: string, website: string | null, is_connected: boolean,
/**
 * None if it does not answer. Those that Fermi has come first, and then those that suit it best.
 */
models: Array<LocalModelView> | null,
/**
 * What using one of them may do to the server.
 */
hint: Text | null, };

export type LocalStep = "add" | "measure" | "enlarge";

export type Matrix = { columns: Array<Column>, rows: Array<ProjectRow>,
/**
 * How many projects are known, with a row or not.
 */
total: number, };

export type Memory = { files: Array<[Layer, FileRef]>,
/**
 * Both, as Fermi joins them and fills them in, without their secrets.
 */
text: string, };

export type Model = {
/**
 * `provider:key`.
 */
name: string, provider: string, key: string,
/**
 * What the provider's API calls it.
 */
id: string, label: string, context: number | null, images: boolean,
/**
 * Lowest first.
 */
levels: Array<string>, };

export type ModelChange = { "do": "pick", key: string, layer: Layer, name: string, level: string | null, };

export type ModelInUse = {
/**
 * None if Fermi cannot build the model that it needs.
 */
model: Model | null, model_source: Source, level: string, level_source: Source,
/**
 * Fermi shows `level`, but asks for [`FIXED_LEVEL`].
 */
always_thinks: boolean, };

export type Models = {
/**
 * What can be used now, by the name of its provider.
 */
usable: Array<[string, Array<Model>]>,
/**
 * Of each provider whose service can be asked for its models.
 */
lists: Array<ListStatus>,
/**
 * With the layer on top.
 */
in_use: ModelInUse,
/**
 * The thinking levels of the model in use.
 */
levels: Array<Labelled>, model_placement: Placement, level_placement: Placement, tiers: Array<Assignment>, pins: Array<Assignment>, };

export type Named = { name: string,
/**
 * Newest first. One counts only where nothing has a later name: after Undo, or in another project.
 */
formerly?: Array<string>, };

export type Need = {
/**
 * The variable, the provider's id or the program.
 */
name: string, title: Text,
/**
 * What uses it.
 */
details: Array<Text>, supply: Supply, stops_fermi: boolean,
/**
 * The ids of the problems that say the same.
 */
problems: Array<string>, };

export type NewKey = { "pasted": string } | { "offered": string };

export type Notice = { "notice": "changed" } | { "notice": "dropped", file: FileRef, is_folder: boolean, } | { "notice": "progress", id: number, step: Progress, };

export type NumberedLine = { number: number, words: Array<Words>, };

export type Opened = { "result": "started" } | { "result": "asks", folder: string, capabilities: Array<CapabilityGroup>, question: string, } | { "result": "no_terminal", cause: Text, command: string, };

export type Opening = { "what": "terminal" } | { "what": "resume", session: string, } | { "what": "trial", budget: number | null, templates: string | null, } | { "what": "vs_code" };

export type Origin = "env_file" | "shell" | "project";

export type Original = { at: number,
/**
 * It is one line for a shell, and not a program with its arguments.
 */
is_line: boolean, };

export type OtherTool = "claude-code" | "codex" | "cc-switch";

export type Outcome = { status: Status, summary: Text,
/**
 * The first of the things that Fermi does differently for it, in the open project or else in none.
 */
differences: Array<Difference>,
/**
 * The same in words, with a count of the rest; or that nothing changes, where that is known.
 */
results: Array<Text>, cautions: Array<Text>, notes: Array<Text>, unportable: Array<Unportable>, files: Array<string>,
/**
 * Of a proposal.
 */
diffs: Array<FileDiff>, question: string,
/**
 * The history entry of a saved change.
 */
entry: string | null, needs_restart: boolean,
/**
 * The layer in which the change would count, where a higher one beats the one that was chosen.
 */
works_in: Layer | null, };

export type Outranked = { by: Layer, value: Text, };

export type Override = { shown: Text, layer: Layer, is_yolo: boolean,
/**
 * Counts from 1 among the different servers of a column that read the same.
 */
version: number | null, };

export type PastedKey = {
/**
 * The provider whose keys begin like this.
 */
suggests: string | null, ending: string | null, };

export type PathAccess = "read" | "write_reversible" | string;

export type PermissionMode = "read_only" | "reversible" | "yolo";

export type Pickable = "folder" | "zip" | "file";

export type Placement = { layer: Layer,
/**
 * The layer has a value of its own, which can be reset.
 */
is_set: boolean,
/**
 * Where the value comes from with this layer on top.
 */
source: Source,
/**
 * A higher layer decides in the open project, whatever this one says.
 */
outranked: Outranked | null, };

export type Position = { line: number, column: number, };

export type Probe = { tools: Array<Tool>, failure: Text | null, remarks: Array<Text>,
/**
 * The end of what a failed server said.
 */
errors: string, milliseconds: number, };

export type Problem = { id: string, severity: Severity, area: Area,
/**
 * The setting, server, skill or the like that it is about.
 */
subject: string | null,
/**
 * The server or hook that it is about, where the message does not say.
 */
owner: Text | null, message: Text, file: FileRef, position: Position | null,
/**
 * The file can be opened in the editor.
 */
editable: boolean, stops_fermi: boolean, repair: Repair | null,
/**
 * Worked out only for the window, by `needs::add_ways`.
 */
way: WayForward | null, };

export type Profile = { name: string,
/**
 * As `provider:key`.
 */
model: Named | null, level: string | null, mode: PermissionMode | null, servers: Array<Switch>, skills: Array<Switch>, };

export type ProfileCard = { id: number, name: string, parts: Array<Text>,
/**
 * What it names that cannot be had here.
 */
warnings: Array<Text>,
/**
 * What is here that it does not name.
 */
unlisted: Text | null, };

export type ProfileForm = { profile: Profile,
/**
 * What Fermi does here now.
 */
present: Profile,
/**
 * By the name of their provider.
 */
models: Array<[string, Array<Model>]>, levels: Array<Labelled>, };

export type ProfileMatch = { id: number, name: string,
/**
 * What of it the place does not have.
 */
without: Text | null, };

export type ProfileMatches = { usual: Array<ProfileMatch>, projects: Array<[Project, Array<ProfileMatch>]>, };

export type ProfilesView = { profiles: Array<ProfileCard>,
/**
 * Those that can still be brought back.
 */
deleted: Array<ProfileCard>,
/**
 * Why the file of profiles cannot be used.
 */
fault: Text | null, can_set_aside: boolean, };

export type Progress = { "step": "browser", url: string, } | { "step": "code", code: string, url: string, } | { "step": "listing" } | { "step": "downloaded", bytes: number, total: number | null, } | { "step": "unpacking" } | { "step": "output", line: string, };

export type Project = { id: string,
/**
 * Its folder's name, and where another project has that too, the folders above: `api (work)`.
 */
name: string, path: string,
/**
 * Unix milliseconds.
 */
last_used: number, is_gone: boolean, };

export type ProjectRow = { project: Project, overrides: { [key in string]: Override },
/**
 * Fermi ignores one of its settings files.
 */
is_broken: boolean,
/**
 * It has skills, hooks, agents, prompts, rules or memory of its own, which only resolving it can compare.
 */
has_other_files: boolean, };

export type PromptView = { label: Text, name: string, file: FileRef, overridden: boolean, bundled: FileRef | null, };

export type Prospect = "as_is" | "changed" | "needs_answer" | "clashes" | "already_there" | "impossible";

export type Protocol = "openai-chat" | "anthropic";

export type Provider = { id: string, name: string, brand: string, access: Access,
/**
 * Fermi lists its models, whether or not it can use them.
 */
listed: boolean, has_credential: boolean,
/**
 * The variable that holds, or would hold, its key.
 */
variable: string | null, key: Variable | null,
/**
 * Keys that the user already has, and that Fermi does not use for it yet.
 */
offers: Array<Variable>, keys_page: string | null, endpoint: Endpoint | null, };

export type ProviderChange = { "do": "set_key", id: string, pasted: string, } | { "do": "use_offer", id: string, variable: string, } | { "do": "use_login", id: string, } | { "do": "save_endpoint", id: string | null, was: Endpoint | null, now: Endpoint, pasted: string, } | { "do": "remove", id: string, };

export type ProvidersView = { providers: Array<Provider>, variables: Array<Variable>,
/**
 * What was last found of the key in use, by the id of its provider.
 */
checks: { [key in string]: KeyCheck }, };

export type ProxyChoice = "none" | "system" | "custom";

export type ProxyView = {
/**
 * None until the user has chosen.
 */
choice: ProxyChoice | null, summary: Text,
/**
 * Why the user may want to open the dialog.
 */
notice: Text | null, address: string, user: string, has_password: boolean, exceptions: string,
/**
 * What choosing the system's would come to, or why it cannot be chosen.
 */
system: Array<Text>, system_is_usable: boolean, };

export type Question = { id: string, label: string, description: string, default: string, choices: Array<string>, required: boolean,
/**
 * The answer is a secret.
 */
hidden: boolean,
/**
 * The answer is chosen in a folder dialog.
 */
is_folder: boolean,
/**
 * The page where the answer, a token, is made.
 */
made_at: string | null, };

export type Ran = { succeeded: boolean, output: string, };

export type Reach = { host: string, milliseconds: number, failure: Text | null, };

export type Receipt = { summary: Text, checksum: Text, is_verified: boolean, };

export type RecipeForm = { name: string, kind: RecipeKind, text: Field, };

export type RecipeKind = "block_commands" | "protect_files" | "notify" | "remind";

export type RegistryEntry = { name: string, title: string, description: string, version: string, website: string | null, deprecated: boolean,
/**
 * Each with the kind of package or connection, best first.
 */
ways: Array<[string, Candidate]>, };

export type RegistryPage = { entries: Array<RegistryEntry>, next: string | null, };

export type Relay = { endpoint: Endpoint,
/**
 * Why the user must complete it.
 */
doubt: Text | null, };

export type Rendered = { html: string, };

export type Repair = { label: Text,
/**
 * It has one clear meaning. Its consequences still decide whether it is safe.
 */
certain: boolean, };

export type Replies = { frame: Frame, ask_login_shell: null, apply: Outcome, pick: FileRef | null, open_address: null, show_in_folder: null, copy: null, unsaved: Array<Unsaved>, keep_unsaved: null, discard_unsaved: null, projects: Array<Project>, open_project: null, matrix: Matrix, copy_overrides: Outcome, document: Document, contest_document: Contest, check_document: Array<Problem>, render_markdown: Rendered, repair: Outcome, repair_all: Outcome, dismiss: null, supply_variable: Outcome, send_test_message: TestResult, last_test: TestResult | null, providers: ProvidersView, examine_key: PastedKey, check_key: KeyCheck, address: Address, discover_models: Array<EndpointModel>, spares: Array<Spare>, use_spare: Outcome, local_servers: Array<LocalServer>, use_local_model: Outcome, measure_models: Array<EndpointModel>, find_relay: Relay, known_model: EndpointModel | null, sign_in: Outcome, account: Account, prepare_key: KeyCheck, prepare_login: null, refresh_models: Text | null, proxy: ProxyView, test_proxy: Array<Reach>, set_proxy: Outcome, search_services: Array<SearchView>, check_search_key: KeyCheck, reveal_variable: string | null, models: Models, rule_sets: Array<RuleSetView>, tool_choices: ToolChoices, general: Array<GeneralRow>, comparison: Comparison, differences: Listing, difference_details: Details, other_differences: Array<Array<Difference>>, layer_texts: LayerTexts, profiles: ProfilesView, profile_form: ProfileForm, save_profile: number, delete_profile: null, restore_profile: null, set_profiles_aside: Text, apply_profile: Outcome, profiles_here: Array<ProfileMatch> | null, profile_matches: ProfileMatches | null, servers: Array<ItemRow<ServerView>>, servers_in_view: ItemsInView<ServerView>, test_server: Probe, server_cards: Array<ServerCard>, paste_servers: Array<Candidate>, find_servers: Array<ImportSource>, read_servers: ImportSource, search_registry: RegistryPage, candidate_form: ServerForm, test_candidate: Probe, import_servers: Outcome, split_command: Array<Field>, join_command: string, skills: Array<ItemRow<Skill>>, skills_in_view: ItemsInView<Skill>, skill: SkillForm, skill_collections: Array<SkillCollection>, find_skills: Array<SkillOffer>, install_skills: Outcome, hooks: [Array<ItemRow<HookView>>, Array<EventView>], hook_sample: string | null, try_hook: Trial, agents: AgentsView, agent: AgentView, rules: RulesView, rule_form: RuleForm, memory: Memory, other_tools: Array<FoundTool>, decline_moving: null, setup_has_keys: boolean, checklist: Checklist, checklist_text: Array<AlignedLine>, bring_in: Outcome, close_checklist: null, setup_contents: SetupContents, export_setup: Exported | null, history: Array<EntryView>, history_diff: Array<FileDiff>, undo: Outcome, clear_history: null, set_appearance: Wording, search_words: Array<[string, [string, string]]>, install_fermi: Receipt, check_for_update: UpdateCheck, release_address: string | null, open_fermi: Opened, has_vs_code: boolean, installation: Installation | null, repair_records: Ran, conversations: Array<Conversation>, };

export type Reply = { "answer": string } | { "failure": Failure };

export type Request = { "call": "frame", } | { "call": "ask_login_shell", } | { "call": "apply", change: Change, consent: Consent, } | { "call": "pick", what: Pickable, } | { "call": "open_address", url: string, } | { "call": "show_in_folder", id: string, } | { "call": "copy", text: string, } | { "call": "unsaved", } | { "call": "keep_unsaved", unsaved: Unsaved, } | { "call": "discard_unsaved", key: string, } | { "call": "projects", } | { "call": "open_project", id: string | null, } | { "call": "matrix", most: number | null, } | { "call": "copy_overrides", from: string, keys: Array<string>, to: Array<string>, layer: Layer, consent: Consent, } | { "call": "document", id: string, follow_link: boolean, } | { "call": "contest_document", id: string, follow_link: boolean, base: string, text: string, } | { "call": "check_document", id: string, text: string, } | { "call": "render_markdown", text: string, } | { "call": "repair", id: string, consent: Consent, } | { "call": "repair_all", consent: Consent, } | { "call": "dismiss", id: string, dismissed: boolean, } | { "call": "supply_variable", name: string, value: string, consent: Consent, } | { "call": "send_test_message", model: string | null, } | { "call": "last_test", model: string, } | { "call": "providers", } | { "call": "examine_key", pasted: string, } | { "call": "check_key", id: string | null, endpoint: Endpoint | null, pasted: string, } | { "call": "address", url: string, protocol: Protocol, } | { "call": "discover_models", id: string | null, endpoint: Endpoint, pasted: string, } | { "call": "spares", id: string, change: SpareChange | null, } | { "call": "use_spare", id: string, name: string, consent: Consent, } | { "call": "local_servers", } | { "call": "use_local_model", id: string, model: string, step: LocalStep, consent: Consent, } | { "call": "measure_models", id: string, endpoint: Endpoint, pasted: string, } | { "call": "find_relay", address: string, pasted: string, } | { "call": "known_model", id: string, } | { "call": "sign_in", service: Service, by_code: boolean, } | { "call": "account", service: Service, } | { "call": "prepare_key", id: string, key: NewKey, } | { "call": "prepare_login", service: Service, } | { "call": "refresh_models", } | { "call": "proxy", } | { "call": "test_proxy", choice: ProxyChoice, custom: CustomProxy, } | { "call": "set_proxy", choice: ProxyChoice, custom: CustomProxy, consent: Consent, } | { "call": "search_services", } | { "call": "check_search_key", variable: string, } | { "call": "reveal_variable", name: string, } | { "call": "models", layer: Layer, } | { "call": "rule_sets", layer: Layer, } | { "call": "tool_choices", } | { "call": "general", } | { "call": "comparison", budget: number | null, templates: string | null, only_differences: boolean | null, view: InView | null, } | { "call": "differences", pair: [string, string] | null, } | { "call": "difference_details", pair: [string, string] | null, kind: ItemKind, name: string, } | { "call": "other_differences", ids: Array<string>, } | { "call": "layer_texts", layers: [Layer, Layer], followed: Array<string>, } | { "call": "profiles", } | { "call": "profile_form", id: number | null, } | { "call": "save_profile", id: number | null, profile: Profile, } | { "call": "delete_profile", id: number, } | { "call": "restore_profile", id: number, } | { "call": "set_profiles_aside", } | { "call": "apply_profile", id: number, to: Array<string> | null, shared: boolean, consent: Consent, } | { "call": "profiles_here", } | { "call": "profile_matches", } | { "call": "servers", } | { "call": "servers_in_view", view: InView, } | { "call": "test_server", id: string | null, form: ServerForm, } | { "call": "server_cards", } | { "call": "paste_servers", text: string, } | { "call": "find_servers", } | { "call": "read_servers", id: string, } | { "call": "search_registry", words: string, cursor: string | null, } | { "call": "candidate_form", id: string, unwrap: boolean, } | { "call": "test_candidate", pick: EditedPick, } | { "call": "import_servers", picks: Array<EditedPick>, layer: Layer, consent: Consent, } | { "call": "split_command", line: string, was: Array<Field>, } | { "call": "join_command", command: Field, args: Array<Field>, } | { "call": "skills", } | { "call": "skills_in_view", view: InView, } | { "call": "skill", id: string, } | { "call": "skill_collections", } | { "call": "find_skills", source: SkillSource, } | { "call": "install_skills", chosen: Array<number>, layer: Layer, consent: Consent, } | { "call": "hooks", } | { "call": "hook_sample", hook: HookForm, } | { "call": "try_hook", id: string | null, hook: HookForm, sample: string, } | { "call": "agents", } | { "call": "agent", id: string, } | { "call": "rules", view: InView | null, } | { "call": "rule_form", rule: Rule, } | { "call": "memory", } | { "call": "other_tools", } | { "call": "decline_moving", } | { "call": "setup_has_keys", id: string, } | { "call": "checklist", source: ChecklistSource, } | { "call": "checklist_text", id: string, line: number, } | { "call": "bring_in", id: string, taken: Array<Taken>, consent: Consent, } | { "call": "close_checklist", id: string, } | { "call": "setup_contents", } | { "call": "export_setup", choice: SetupChoice, } | { "call": "history", described: number | null, } | { "call": "history_diff", id: string, } | { "call": "undo", id: string, consent: Consent, } | { "call": "clear_history", } | { "call": "set_appearance", appearance: Appearance, } | { "call": "search_words", } | { "call": "install_fermi", file: string | null, } | { "call": "check_for_update", } | { "call": "release_address", } | { "call": "open_fermi", opening: Opening, folder: string | null, agreed: string | null, } | { "call": "has_vs_code", } | { "call": "installation", } | { "call": "repair_records", } | { "call": "conversations", };

export type Row = { key: string, label: Text, group: Group, kind: ValueKind, global_only: boolean, options: Array<Choice>, cells: Array<Cell>, shown: Text, source: Source,
/**
 * A project's layer, or an ignored value, makes it worth a look.
 */
differs: boolean, };

export type RowAction = "use_global" | "make_global" | "move_to_private" | "move_to_project";

export type RowChange = { kind: ItemKind, name: string, action: RowAction, };

export type RowSwitch = { layer: Layer, on: boolean,
/**
 * Where its state comes from, if the switch alone would mislead.
 */
note: Text | null,
/**
 * The layer that would switch it off for this project only, where that is offered.
 */
off_here: Layer | null, };

export type Rule = { kind: RuleKind, action: Action, tool: string, pattern: string, access: PathAccess, path: string, };

export type RuleChange = { "do": "add", layer: Layer, now: Rule, } | { "do": "save", was: RuleRef, now: Rule, } | { "do": "move", was: RuleRef, to: Layer, } | { "do": "revoke", was: RuleRef, } | { "do": "switch_set", layer: Layer, set: RuleSet, on: boolean, };

export type RuleForm = { subject: RuleSubject, command: Rule, tool: Rule, folder: Rule, };

export type RuleKind = "tool_pattern" | "external_path" | string;

export type RuleRef = { id: string, layer: Layer, rule: Rule, };

export type RuleSet = "no_publishing" | "no_deleting" | "no_sudo" | "no_web" | "tests_and_builds";

export type RuleSetView = { set: RuleSet, title: Text, denies: boolean, commands: Array<string>, tools: Array<Text>,
/**
 * The chosen layer has all its rules.
 */
is_here: boolean,
/**
 * Another layer that has them all. Rules add up, so no layer can switch off another's.
 */
elsewhere: Layer | null,
/**
 * It holds wherever the chosen layer does.
 */
is_on: boolean,
/**
 * Its rules are there, and the mode makes Fermi pass over them.
 */
is_skipped: boolean, };

export type RuleSubject = "command" | "tool" | "folder";

export type RuleView = {
/**
 * Ends its sentence by saying where it holds.
 */
scope: Text,
/**
 * What it misses, where its sentence promises more.
 */
reach: Text | null,
/**
 * What it denies can still be run in the background. Saving it again puts that right.
 */
misses_background: boolean, id: string, layer: Layer, rule: Rule, sentence: Text,
/**
 * Why it does nothing at present.
 */
idle: Text | null, };

export type RulesView = {
/**
 * Those in view.
 */
rules: Array<RuleView>,
/**
 * How many rules the search finds.
 */
matching: number, total: number,
/**
 * Of the rows that are in view at first, whose problems stand beside them.
 */
first_ids: Array<string>, blank: RuleForm, };

export type SearchChange = { "do": "set_key", variable: string, pasted: string, };

export type SearchView = { name: string, variable: string, keys_page: string, key: Variable | null, in_use: boolean, can_check: boolean, };

export type SearchableSetting = { key: string, group: Group, label: Text, help: Text, };

export type ServerCard = { title: Text, summary: Text, maker: string, website: string,
/**
 * What else it needs, or what it will not do.
 */
advice: Text | null,
/**
 * Fermi already loads this package here, under any name.
 */
is_added: boolean,
/**
 * Where to get the program that starts it, if that is missing.
 */
installer: WayForward | null, candidate: Candidate, };

export type ServerChange = { "do": "add", layer: Layer, name: string, now: ServerForm, } | { "do": "save", id: string, name: string, was: ServerForm, now: ServerForm, } | { "do": "switch", id: string, layer: Layer, on: boolean, } | { "do": "duplicate", id: string, } | { "do": "move", id: string, to: Layer, } | { "do": "delete", id: string, } | { "do": "activate", id: string, };

export type ServerForm = { transport: Transport, url: Field, env_allowlist: Array<string>, sensitive_tools: Array<string>, disabled: boolean, command: Field, args: Array<Field>, env: { [key in string]: Field }, };

export type ServerView = { form: ServerForm,
/**
 * What it does.
 */
summary: Text | null,
/**
 * What it runs or connects to.
 */
target: string,
/**
 * Fermi reads the place where it stands.
 */
is_read: boolean,
/**
 * It has an address and no command, so the address matters whatever its transport says.
 */
has_only_url: boolean, };

export type Service = "openai-codex" | "copilot";

export type SettingChange = { "do": "set", key: string, layer: Layer, value: JsonValue,
/**
 * What the layer said when the user began to edit, to notice a clash.
 */
was?: [JsonValue], } | { "do": "unset", key: string, layer: Layer, } | { "do": "move", key: string, from: Layer, to: Layer, copy: boolean, } | { "do": "drop_repeats" };

export type SetupChoice = { parts: Array<SetupPart>,
/**
 * The open project's own settings too.
 */
with_project: boolean,
/**
 * With none, no secret is saved.
 */
passphrase: string | null, };

export type SetupContents = {
/**
 * How many items each part has: of the user's own, and of the open project's.
 */
parts: Array<[SetupPart, [number, number]]>,
/**
 * The open project's name, if it has any.
 */
project: string | null, };

export type SetupPart = "settings" | "providers" | "servers" | "skills" | "hooks" | "agents" | "rules" | "memory";

export type Severity = "error" | "warning" | "note";

export type ShellState = "known" | "checking" | "silent";

export type ShownClash = { place: Text, mine: Array<ClashWords> | null, theirs: Array<ClashWords> | null, };

export type Skill = { description: string,
/**
 * What a built-in one does. Its own description is for the model, and is there only once Fermi is installed.
 */
purpose: Text | null, departures: Array<Text>, };

export type SkillChange = { "do": "create", layer: Layer, now: SkillForm, } | { "do": "save", id: string, was: SkillForm, now: SkillForm, };

export type SkillCollection = { title: string, summary: Text, url: string, };

export type SkillForm = { name: string, description: string,
/**
 * Fermi may use it without being asked.
 */
by_model: boolean,
/**
 * It is in Fermi's `/` menu.
 */
by_user: boolean, body: string, };

export type SkillOffer = { name: string, description: string, source: string,
/**
 * Files in it that can be run.
 */
scripts: Array<string>,
/**
 * How it differs from the original.
 */
notes: Array<Text>,
/**
 * Why it cannot be installed.
 */
fault: Text | null, };

export type SkillSource = { "from": "picked", id: string, } | { "from": "github", url: string, } | { "from": "other_tools" };

export type Source = "default" | "selection" | "template" | Layer;

export type Spare = { name: string, ending: string | null, in_use: boolean, };

export type SpareChange = { "do": "add", name: string, pasted: string, } | { "do": "remove", name: string, } | { "do": "keep_current" };

export type Stage = "checking" | "needs_setup" | "will_not_start" | "not_installed" | "key_rejected" | "untested" | "failed" | "answered";

export type Standing = "loaded" | "off" | "hidden" | "skipped";

export type Startup = "ready" | "setup" | "crash" | "checking";

export type Status = "saved" | "unchanged" | "proposed";

export type Supply = { "kind": "variable", has_field: boolean, } | { "kind": "provider", custom: Provider | null, } | { "kind": "program", url: string | null, };

export type Switch = { on: boolean, name: string,
/**
 * Newest first. One counts only where nothing has a later name: after Undo, or in another project.
 */
formerly?: Array<string>, };

export type Taken = {
/**
 * Its number in the checklist.
 */
line: number, answers: Record<string, string>,
/**
 * The number of the option, if it has a choice.
 */
option: number | null,
/**
 * It takes the place of what has its name.
 */
replace: boolean, };

export type TestResult = {
/**
 * As `provider:key`.
 */
model: string, label: string,
/**
 * Unix milliseconds.
 */
time: number, milliseconds: number, reply: Reply, };

export type Text = {
/**
 * History stores it, so it may also be one that a newer version has.
 */
key: MessageKey, args: { [key in string]: Arg }, };

export type Theme = "light" | "dark";

export type Tool = { name: string, description: string, };

export type ToolChoice = {
/**
 * As the files spell it.
 */
name: string, label: Text,
/**
 * None for Fermi's own.
 */
server: string | null, };

export type ToolChoices = {
/**
 * Fermi's own first, then each server's.
 */
tools: Array<ToolChoice>,
/**
 * The servers that have not listed their tools, since only a running one can.
 */
untested: Array<string>, };

export type Transport = "stdio" | "sse" | string;

export type Trial = {
/**
 * What Fermi would do next.
 */
decision: Text, denied: boolean,
/**
 * Fermi would not run the hook at all, whatever it answered here.
 */
is_idle: boolean, failure: Text | null, output: string, errors: string, milliseconds: number, };

export type Unportable = { words: Text,
/**
 * A form that means the same here, and works there too.
 */
portable: string | null, };

export type Unsaved = {
/**
 * Names the file or form, the same in every run of the app.
 */
key: string,
/**
 * The page on which it was typed.
 */
page: string,
/**
 * What the user began from.
 */
was: string, now: string, };

export type UpdateCheck = { latest: string, freshness: Freshness, };

export type UsageWindow = { hours: number, percent_left: number,
/**
 * Unix seconds.
 */
resets_at: number | null, };

export type ValueKind = "switch" | { "choice": Array<string> } | { "percent": { min: number, max: number, } } | "colour" | "model" | "level" | "skill_names" | "fields" | "model_entries" | "servers" | "providers";

export type Variable = { name: string, origin: Origin, ending: string | null,
/**
 * It also has another value in the shell, which loses.
 */
hides_shell: boolean, };

export type Verdict = "as_is" | "changed" | "needs_input" | "impossible";

export type WayForward = { "kind": "variable", name: string, title: Text, receivers: Array<Text>, count: number, } | { "kind": "install", name: string, url: string, } | { "kind": "connect", provider: string, } | { "kind": "proxy" } | { "kind": "page", area: Area, setting: string | null, } | { "kind": "file" } | { "kind": "folder" } | { "kind": "other_project" };

export type Wording = { appearance: Appearance, language: Language, messages: { [key in string]: string }, settings: Array<SearchableSetting>, version: string, modelled_version: string, };

export type Words = { text: string, differs: boolean, };
