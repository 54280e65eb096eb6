//! Hooks: programs that Fermi runs at set moments.

pub mod change;
pub mod events;
pub mod form;
pub mod trial;

use std::path::PathBuf;

use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::command::{check_command, command_line, shown_command};
use crate::env::Variables;
use crate::files::jsonc::{JsonFile, plain, string_map, strings, tidy, truthy};
use crate::layered::{self, Found, Standing};
use crate::problem::{Problem, Problems, Severity};
use crate::secrets::Redactor;
use crate::spelling::nearest;
use crate::{Layer, Snapshot, Text};
use events::{EVENTS, HookEvent};

const FILE_NAME: &str = "hook.json";
const FIELDS: [&str; 10] =
    ["name", "event", "type", "command", "args", "env", "matcher", "timeoutMs", "failClosed", "disabled"];
/// Each list of the matcher, and the field of the event that it tests.
const MATCHERS: [(&str, &str); 2] = [("toolNames", "toolName"), ("agentIds", "agentId")];

/// It may hold secrets, so the window gets only its form.
#[derive(Clone, Default)]
pub struct Hook {
    pub name: String,
    pub event: String,
    pub command: String,
    pub args: Vec<String>,
    pub env: IndexMap<String, String>,
    pub tool_names: Vec<String>,
    pub agent_ids: Vec<String>,
    pub timeout_ms: Option<u64>,
    pub fail_closed: bool,
    pub disabled: bool,
}

#[derive(Clone)]
pub struct HookDetails {
    pub hook: Hook,
}

pub type FoundHook = Found<HookDetails>;

impl Hook {
    fn read(entry: &Value, folder: &str) -> Self {
        let names = |list: &Value| list.as_str().map_or_else(|| strings(list), |only| vec![only.to_owned()]);
        Self {
            name: entry["name"].as_str().unwrap_or(folder).to_owned(),
            event: plain(&entry["event"]),
            command: plain(&entry["command"]),
            args: strings(&entry["args"]),
            env: string_map(&entry["env"]),
            tool_names: names(&entry["matcher"]["toolNames"]),
            agent_ids: names(&entry["matcher"]["agentIds"]),
            timeout_ms: entry["timeoutMs"].as_u64(),
            fail_closed: entry["failClosed"] == true,
            disabled: entry["disabled"] == true,
        }
    }

    fn to_entry(&self) -> Value {
        let matcher = tidy(json!({ "toolNames": self.tool_names, "agentIds": self.agent_ids }));
        tidy(json!({
            "name": self.name, "event": self.event, "type": "command", "command": self.command, "args": self.args,
            "env": self.env, "matcher": matcher, "timeoutMs": self.timeout_ms, "failClosed": self.fail_closed,
            "disabled": self.disabled,
        }))
    }

    pub fn command_line(&self) -> String {
        command_line(&self.command, &self.args)
    }

    pub fn shown_command(&self, redactor: &Redactor) -> String {
        shown_command(&self.command, &self.args, redactor)
    }
}

pub struct Hooks {
    pub all: Vec<FoundHook>,
    /// Links to nowhere, each of which makes Fermi drop every hook.
    pub dangling: Vec<(Layer, PathBuf)>,
}

impl Hooks {
    pub fn load(snapshot: &Snapshot, variables: &Variables, problems: &mut Problems) -> Self {
        let (disk, mut all) = (&snapshot.disk, Vec::new());
        let mut dangling = Vec::new();
        for (layer, root) in snapshot.layout.in_layers("hooks") {
            let drops_all = |problem: &mut Problem| {
                problem.severity(Severity::Error).message.key = "problem.dangling_hook_link".into();
                dangling.push((layer, problem.file.as_path().to_owned()));
            };
            for (name, folder) in layered::folders(disk, &root, problems, drops_all) {
                let path = folder.join(FILE_NAME);
                if disk.exists(&path) {
                    let file = problems.read_json(disk, &path);
                    all.push(load_one(&file, &name, layer, variables, problems));
                } else if let Some(lookalike) =
                    ["hooks.json", "hook.json.txt"].into_iter().find(|name| disk.exists(&folder.join(name)))
                {
                    let message = text!("problem.wrong_file_name", name = lookalike, meant = FILE_NAME);
                    problems.warn(&folder.join(lookalike), message).offer_file_name(FILE_NAME);
                }
            }
        }
        layered::settle(&mut all, |hook| hook.name.clone());
        for hook in all.iter_mut().filter(|hook| !dangling.is_empty() && hook.standing == Standing::Loaded) {
            hook.skip(text!("found.hooks_dropped"));
        }
        Self { all, dangling }
    }

    pub fn active(&self) -> impl Iterator<Item = &Found<HookDetails>> {
        self.all.iter().filter(|hook| hook.standing == Standing::Loaded)
    }
}

fn load_one(
    file: &JsonFile,
    folder: &str,
    layer: Layer,
    variables: &Variables,
    problems: &mut Problems,
) -> Found<HookDetails> {
    let hook = Hook::read(file.intended(), folder);
    let mut found = Found::new(&hook.name.clone(), layer, &file.path, HookDetails { hook });
    let first_new = problems.found.len();
    let fault = match &file.fault {
        Some(fault) => Some(text!("problem.syntax", cause = fault.cause)),
        None => check_required(file, &found.name, problems),
    };
    match fault {
        Some(why) => found.skip(why),
        None if found.details.hook.disabled => found.standing = Standing::Off,
        None => check_options(file, &found.details.hook, variables, problems),
    }
    problems.attribute(first_new, &found.name);
    found
}

/// Why Fermi skips the hook.
fn check_required(file: &JsonFile, name: &str, problems: &mut Problems) -> Option<Text> {
    let (entry, first_new) = (&file.value, problems.found.len());
    let skipped = |cause: Text| text!("problem.hook_skipped", name = name, cause = cause);
    if HookEvent::named(&plain(&entry["event"])).is_none() {
        let cause = if truthy(&entry["event"]) { "fault.hook_event" } else { "fault.no_event" };
        let problem = problems.warn_at(file, &["event"], skipped(text!(cause, value = entry["event"])));
        if let Some(guess) = nearest(&plain(&entry["event"]), EVENTS.iter().map(|event| event.name)) {
            problem.offer_value(&["event"], guess.word).certain(guess.certain);
        }
    }
    if entry["type"] != "command" {
        let is_only_missing =
            entry["type"].is_null() || plain(&entry["type"]).eq_ignore_ascii_case("command");
        problems
            .warn_at(file, &["type"], skipped(text!("fault.hook_type")))
            .offer_value(&["type"], "command")
            .certain(is_only_missing);
    }
    if !truthy(&entry["command"]) {
        problems.warn_at(file, &["command"], skipped(text!("fault.no_command")));
    }
    let why = problems.found.get(first_new).map(|problem| problem.message.clone());
    problems.check_fields(file, &[], &FIELDS, None);
    why
}

fn check_options(file: &JsonFile, hook: &Hook, variables: &Variables, problems: &mut Problems) {
    let Some(event) = HookEvent::named(&hook.event) else { return };
    if !event.fires {
        problems.warn_at(file, &["event"], text!("problem.hook_never_fires", name = hook.name));
    }
    if hook.fail_closed && !event.can_deny {
        problems
            .warn_at(file, &["failClosed"], text!("problem.fail_closed_ignored", name = hook.name))
            .offer_removal(&["failClosed"]);
    }
    for flag in ["disabled", "failClosed"].into_iter().filter(|flag| file.value[flag] == "true") {
        let message = text!("problem.quoted_flag", name = flag, value = file.value[flag]);
        problems.warn_at(file, &[flag], message).offer_value(&[flag], true).certain(true);
    }
    for (field, is_right) in [
        ("args", Value::is_array as fn(&Value) -> bool),
        ("matcher", Value::is_object),
        ("timeoutMs", Value::is_number),
    ] {
        if file.get(&[field]).is_some_and(|value| !value.is_null() && !is_right(value)) {
            problems.warn_at(file, &[field], text!("problem.field_ignored", name = field));
        }
    }
    problems.check_fields(file, &["matcher"], &MATCHERS.map(|(list, _)| list), None);
    for (list, field) in MATCHERS {
        let keys = ["matcher", list];
        match file.get(&keys) {
            Some(Value::String(only)) => drop(
                problems
                    .warn_at(file, &keys, text!("problem.field_ignored", name = list))
                    .offer_value(&keys, [only.as_str()])
                    .certain(true),
            ),
            Some(_) if !event.fields.contains(&field) => drop(
                problems
                    .warn_at(file, &keys, text!("problem.hook_never_matches", name = hook.name, field = list))
                    .offer_removal(&keys),
            ),
            _ => {}
        }
    }
    check_command(
        file,
        &[],
        (&hook.command, &hook.args, hook.env.get("PATH").map(String::as_str)),
        variables,
        problems,
    );
}
