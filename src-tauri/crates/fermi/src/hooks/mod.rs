//! Hooks: programs that Fermi runs at set moments.

pub mod events;
mod problems;

use std::path::PathBuf;

use base::command_line::{command_line, shown_command};
use base::secrets::Redactor;
use base::{Result, bail, error, message, text};
use files::env::is_name;
use files::jsonc::{JsonFile, plain, string_map, strings, tidy};
use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::found::{self, Found, Standing};
use crate::problem::{Problem, Problems, Severity};
use crate::variables::Variables;
use crate::{Layer, Snapshot, tools};
use events::HookEvent;
use problems::{MATCHERS, check_options, check_required};

/// The file that makes a folder a hook.
pub const FILE_NAME: &str = "hook.json";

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

/// What is known of a hook beyond where it was found.
#[derive(Clone)]
pub struct HookDetails {
    pub hook: Hook,
    /// A list of its matcher is empty, so it never fires, though `hook` looks like one with no matcher.
    pub(crate) has_empty_matcher: bool,
}

pub(crate) type FoundHook = Found<HookDetails>;

impl Hook {
    /// A hook with no name of its own has that of its `folder`.
    pub fn read(entry: &Value, folder: &str) -> Self {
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

    /// As its file would hold it.
    pub fn to_entry(&self) -> Value {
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

/// The hooks of every layer, loaded or not.
#[derive(Default)]
pub struct Hooks {
    pub all: Vec<FoundHook>,
    /// Links to nowhere, each of which makes Fermi drop every hook.
    pub dangling: Vec<(Layer, PathBuf)>,
}

impl Hooks {
    pub fn load(
        snapshot: &Snapshot,
        variables: &Variables,
        is_installed: bool,
        problems: &mut Problems,
    ) -> Self {
        let (disk, mut all) = (&snapshot.disk, Vec::new());
        let mut dangling = Vec::new();
        for (layer, root) in snapshot.layout.in_layers("hooks") {
            let drops_all = |problem: &mut Problem| {
                problem.severity(Severity::Error).message.key =
                    message!("problem.dangling_hook_link").as_str().into();
                dangling.push((layer, problem.file.as_path().to_owned()));
            };
            for (name, folder) in found::folders(disk, &root, problems, drops_all) {
                let path = folder.join(FILE_NAME);
                if disk.exists(&path) {
                    let file = problems.read_json(disk, &path);
                    all.push(load_one(&file, &name, layer, variables, is_installed, problems));
                } else if let Some(lookalike) =
                    ["hooks.json", "hook.json.txt"].into_iter().find(|name| disk.exists(&folder.join(name)))
                {
                    let message = text!("problem.wrong_file_name", name = lookalike, meant = FILE_NAME);
                    problems.warn(&folder.join(lookalike), message).offer_file_name(FILE_NAME);
                }
            }
        }
        found::settle(&mut all, |hook| hook.name.clone());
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
    is_installed: bool,
    problems: &mut Problems,
) -> Found<HookDetails> {
    let hook = Hook::read(file.intended(), folder);
    let has_empty_matcher = MATCHERS.iter().any(|(list, _)| file.value["matcher"][list] == json!([]));
    let mut found =
        Found::new(&hook.name.clone(), layer, &file.path, HookDetails { hook, has_empty_matcher });
    let first_new = problems.found.len();
    let fault = match &file.fault {
        Some(fault) => Some(text!("problem.syntax", cause = fault.cause)),
        None => check_required(file, &found.name, problems),
    };
    match fault {
        Some(why) => found.skip(why),
        None if found.details.hook.disabled => found.standing = Standing::Off,
        None => check_options(file, &found.details.hook, variables, is_installed, problems),
    }
    problems.attribute(first_new, &found.name, &found.name, message!("way.of_hook"));
    found
}

impl Hook {
    /// Without the options that its event does not have.
    pub fn checked(&self) -> Result<Self> {
        let event =
            HookEvent::named(&self.event).ok_or_else(|| error!("fault.hook_event", value = self.event))?;
        let mut hook =
            Self { name: self.name.trim().into(), command: self.command.trim().into(), ..self.clone() };
        if hook.command.is_empty() {
            bail!("error.command_needed");
        }
        if !hook.env.keys().all(|name| is_name(name)) {
            bail!("error.variable_name");
        }
        if hook.timeout_ms.is_some_and(|timeout| !(1..=3_600_000).contains(&timeout)) {
            bail!(
                "error.bad_value",
                name = "timeoutMs",
                expected = text!("expected.number", min = 1, max = 3_600_000)
            );
        }
        hook.tool_names.retain(|_| event.fields.contains(&"toolName"));
        hook.agent_ids.retain(|_| event.fields.contains(&"agentId"));
        if let Some(cause) = hook.tool_names.iter().find_map(|name| tools::fault(name)) {
            bail!("error.matcher_never", cause = cause);
        }
        hook.fail_closed &= event.can_deny;
        Ok(hook)
    }

    /// It is no more than the [`stub`](Self::stub) of some hook.
    pub fn is_stub(&self) -> bool {
        self.disabled && self.to_entry() == self.stub().to_entry()
    }

    /// The least that hides this hook. Fermi skips one with no command, even a disabled one.
    pub fn stub(&self) -> Self {
        Self {
            name: self.name.clone(),
            event: self.event.clone(),
            command: "true".into(),
            disabled: true,
            ..Self::default()
        }
    }
}
