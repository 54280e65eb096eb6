//! Claude Code's hooks, each run through the script that translates its input and its answer.

mod codex;
mod matcher;
mod needs;

use std::collections::HashSet;

use base::digest::digest;
use base::secrets::has_sure_secret;
use base::spelling::kebab;
use base::{Text, text};
use fermi::Layer;
use fermi::hooks::Hook;
use fermi::hooks::events::HookEvent;
use fermi::runner::{self, Start};
use files::jsonc::{entries, plain, strings};
use serde_json::Value;

use crate::claude_settings::{self, SettingsFile};
use crate::homes::Scope;
use crate::item::{Item, ItemSort, Part, Place};
pub use codex::of_codex;
use matcher::Matcher;
use needs::Needs;

/// The events at which a hook of Claude Code's can stop something.
const GUARDING: [&str; 4] = ["PreToolUse", "UserPromptSubmit", "PermissionRequest", "UserPromptExpansion"];
const LONGEST_NAME: usize = 80;
const LONGEST_SECONDS: f64 = 3600.0;

/// One handler of Claude Code's, with the event and the matcher that it stands under.
struct Handler<'a> {
    file: &'a SettingsFile,
    event: &'a str,
    matcher: &'a Value,
    entry: &'a Value,
}

/// One item for each hook in the settings of `scope`.
pub fn of_claude(scope: Scope) -> Vec<Item> {
    let in_force = claude_settings::in_force(scope);
    let mut items = Vec::new();
    for file in &claude_settings::own(scope) {
        let hooks = &file.value["hooks"];
        if let Some(cause) = &file.fault {
            let why = text!("guard.hooks_unread", cause = cause);
            items.push(file.impossible(ItemSort::Hook, &file.name(), why));
        } else if !hooks.is_null() && !hooks.is_object() {
            items.push(file.impossible(ItemSort::Hook, "hooks", text!("guard.hook_shape")));
        }
        // Claude Code runs a repeated handler once.
        let mut seen = HashSet::new();
        for (event, groups) in entries(hooks) {
            for group in listed(groups) {
                for entry in listed(&group["hooks"]) {
                    let handler = Handler { file, event, matcher: &group["matcher"], entry };
                    if seen.insert(handler.identity()) {
                        items.push(handler.item(scope, &in_force));
                    }
                }
            }
        }
    }
    items
}

/// What is not a list stands for itself, so that it is reported.
fn listed(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// As much of a command as fits in a list.
fn shortened(command: &str) -> String {
    let start: String = command.chars().take_while(|c| *c != '\n').take(LONGEST_NAME).collect();
    if start == command { start } else { format!("{}…", start.trim_end()) }
}

impl Handler<'_> {
    fn identity(&self) -> String {
        let Self { event, matcher, entry, .. } = self;
        let what = ["command", "args", "if", "url", "prompt"].map(|field| &entry[field]);
        digest(serde_json::json!([event, matcher, what]).to_string().as_bytes())
    }

    /// A line for a shell, or a program and its arguments.
    fn words(&self) -> Vec<String> {
        [vec![plain(&self.entry["command"])], strings(&self.entry["args"])].concat()
    }

    fn is_in_background(&self) -> bool {
        self.entry["async"] == true || self.entry["asyncRewake"] == true
    }

    fn guards(&self) -> bool {
        GUARDING.contains(&self.event) && !self.is_in_background()
    }

    fn item(&self, scope: Scope, in_force: &[SettingsFile]) -> Item {
        let redactor = &scope.report.redactor;
        let what = match runner::shown_words(&self.words(), redactor) {
            command if command.is_empty() => redactor.text(&plain(&self.entry["type"])),
            command => command,
        };
        let short = shortened(&what);
        let name = if what.is_empty() { self.event.to_owned() } else { format!("{}: {short}", self.event) };
        let mut item = Item::new(ItemSort::Hook, &name, &self.file.path, &self.file.place, Vec::new());
        if short != what {
            item.changes.push(text!("guard.hook_command", command = what));
        }
        match self.convert(scope, in_force, &mut item) {
            Ok(()) => item,
            Err(why) => {
                let why = if self.guards() { text!("guard.hook_lost", cause = why) } else { why };
                self.file.impossible(ItemSort::Hook, &name, redactor.message(&why))
            }
        }
    }

    fn fermi_event(&self) -> Result<&'static HookEvent, Text> {
        match (self.event, HookEvent::named(self.event)) {
            ("Stop", _) => Err(text!("guard.event_stop")),
            (_, Some(event)) if event.fires => Ok(event),
            (_, Some(_)) => Err(text!("guard.event_start")),
            (_, None) => Err(text!("guard.event_unknown", event = self.event)),
        }
    }

    fn convert(&self, scope: Scope, in_force: &[SettingsFile], item: &mut Item) -> Result<(), Text> {
        let event = self.fermi_event()?;
        let words = self.words();
        match self.entry["type"].as_str() {
            Some("command") if self.entry["command"].is_string() && !words[0].trim().is_empty() => {}
            Some("command") | None => return Err(text!("guard.hook_shape")),
            Some(kind) => return Err(text!("guard.hook_type", kind = kind)),
        }
        let matcher = Matcher::read(event, self.matcher, &self.entry["if"])?;
        let needs = Needs::of(scope, &words, self.entry["args"].is_array());
        needs.check(self.guards(), event, item)?;
        let hook = Hook {
            name: self.name(&needs),
            event: event.name.into(),
            env: needs.variables(self.file, in_force, item),
            tool_names: matcher.tool_names.clone(),
            timeout_ms: Some(self.timeout_ms()),
            fail_closed: self.guards(),
            ..Hook::default()
        };
        let job = self.job(&matcher)?;
        if item.place.layer == Layer::Project && !Start::works_shared(scope.report, &job) {
            item.place = Place { layer: Layer::Private, ..item.place.clone() };
            item.changes.push(text!("guard.hook_private"));
        }
        let name = hook.name.clone();
        let content =
            runner::folder(scope.report, item.place.layer, hook, job).map_err(|error| error.message)?;
        item.parts.push(Part::Hook { name, content });
        item.changes.extend(self.differences(scope).into_iter().chain(matcher.notes));
        if self.file.is_projects() {
            item.doubts.push(text!("guard.hook_of_project"));
        }
        if claude_settings::winning(in_force, "/disableAllHooks").is_some_and(|off| *off == true) {
            item.doubts.push(text!("guard.hooks_off"));
        }
        Ok(())
    }

    /// The same on every run. Fermi lets a hook hide another of its name, so only the same hook may share it.
    fn name(&self, needs: &Needs) -> String {
        let about = needs
            .subject()
            .filter(|name| !has_sure_secret(name))
            .map(kebab)
            .filter(|name| (1..=40).contains(&name.len()));
        format!("claude-{}-{}", about.unwrap_or_else(|| "hook".into()), &self.identity()[..8])
    }

    fn timeout_ms(&self) -> u64 {
        let usual = if self.event == "UserPromptSubmit" { 30.0 } else { 600.0 };
        let seconds = self.entry["timeout"].as_f64().filter(|seconds| *seconds > 0.0).unwrap_or(usual);
        (seconds.clamp(1.0, LONGEST_SECONDS) * 1000.0) as u64
    }

    /// The arguments of the script that runs it.
    fn job(&self, matcher: &Matcher) -> Result<Vec<String>, Text> {
        let shell = match self.entry["shell"].as_str() {
            _ if self.entry["args"].is_array() => Some("none"),
            known @ (None | Some("bash" | "powershell")) => known,
            Some(_) => return Err(text!("guard.hook_shape")),
        };
        let options = [("matcher", matcher.pattern), ("if", matcher.condition), ("shell", shell)];
        let mut job = vec!["claude".to_owned()];
        job.extend(options.iter().filter_map(|(name, value)| Some(format!("--{name}={}", (*value)?))));
        job.extend(self.is_in_background().then(|| "--background".into()));
        job.push("--".into());
        job.extend(self.words());
        if job.iter().any(|word| word.contains('\0')) { Err(text!("guard.hook_shape")) } else { Ok(job) }
    }

    fn differences(&self, scope: Scope) -> Vec<Text> {
        let mut notes = vec![match self.event {
            _ if !self.guards() => text!("guard.hook_only_runs"),
            "PreToolUse" => text!("guard.hook_before_tool"),
            _ => text!("guard.hook_on_message"),
        }];
        if self.event == "PreToolUse" && scope.report.settings.value("sub_agent_inherit_hooks") == false {
            notes.push(text!("guard.hook_not_inherited"));
        }
        if !scope.report.hooks.dangling.is_empty() {
            notes.push(text!("found.hooks_dropped"));
        }
        notes
    }
}
