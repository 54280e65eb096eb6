//! What Fermi would get wrong about a hook.

use base::spelling::nearest;
use base::{Text, message, text};
use files::jsonc::{JsonFile, plain, truthy};
use serde_json::Value;

use super::Hook;
use super::events::{EVENTS, HookEvent};
use crate::command::check_command;
use crate::problem::Problems;
use crate::tools;
use crate::variables::Variables;

const FIELDS: [&str; 10] =
    ["name", "event", "type", "command", "args", "env", "matcher", "timeoutMs", "failClosed", "disabled"];
/// Each list of the matcher, and the field of the event that it tests.
pub(super) const MATCHERS: [(&str, &str); 2] = [("toolNames", "toolName"), ("agentIds", "agentId")];

/// Why Fermi skips the hook.
pub(super) fn check_required(file: &JsonFile, name: &str, problems: &mut Problems) -> Option<Text> {
    let (entry, first_new) = (&file.value, problems.found.len());
    let skipped = |cause: Text| text!("problem.hook_skipped", name = name, cause = cause);
    if HookEvent::named(&plain(&entry["event"])).is_none() {
        let cause =
            if truthy(&entry["event"]) { message!("fault.hook_event") } else { message!("fault.no_event") };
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

fn check_tools(file: &JsonFile, hook: &Hook, names: &[Value], problems: &mut Problems) {
    for (index, name) in names.iter().map(plain).enumerate() {
        let Some(cause) = tools::fault(&name) else { continue };
        let keys = ["matcher", "toolNames", &index.to_string()];
        let message = text!("problem.hook_unknown_tool", name = hook.name, tool = name, cause = cause);
        let problem = problems.warn_at(file, &keys, message);
        if let Some(meant) = tools::meant_by(&name) {
            problem.offer_value(&keys, meant);
        }
    }
}

fn check_matcher(file: &JsonFile, hook: &Hook, event: &HookEvent, problems: &mut Problems) {
    problems.check_fields(file, &["matcher"], &MATCHERS.map(|(list, _)| list), None);
    for (list, field) in MATCHERS {
        let keys = ["matcher", list];
        match file.get(&keys) {
            Some(Value::String(only)) => {
                let problem = problems.warn_at(file, &keys, text!("problem.field_ignored", name = list));
                problem.offer_value(&keys, [only.as_str()]).certain(true);
            }
            Some(Value::Array(_)) if !event.fields.contains(&field) => {
                let message = text!("problem.hook_never_matches", name = hook.name, field = list);
                problems.warn_at(file, &keys, message).offer_removal(&keys);
            }
            Some(Value::Array(names)) if names.is_empty() => {
                let message = text!("problem.hook_empty_matcher", name = hook.name, field = list);
                problems.warn_at(file, &keys, message).offer_removal(&keys);
            }
            Some(Value::Array(names)) if field == "toolName" => check_tools(file, hook, names, problems),
            _ => {}
        }
    }
}

pub(super) fn check_options(
    file: &JsonFile,
    hook: &Hook,
    variables: &Variables,
    is_installed: bool,
    problems: &mut Problems,
) {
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
    check_matcher(file, hook, event, problems);
    // It starts Fermi's own program, and the verdict already says that Fermi is not installed.
    let folder = file.path.parent().unwrap_or(&file.path);
    if !is_installed && hook.job(folder).is_some() {
        return;
    }
    check_command(
        file,
        &[],
        (&hook.command, &hook.args, hook.env.get("PATH").map(String::as_str)),
        variables,
        problems,
    );
}
