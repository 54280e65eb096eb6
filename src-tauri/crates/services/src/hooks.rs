//! Running a hook once on a sample event, as Fermi would.

use std::time::Duration;

use base::{Error, Result, Text, bail, error, text};
use fermi::Report;
use fermi::command::missing_program;
use fermi::hooks::Hook;
use fermi::hooks::events::HookEvent;
use files::jsonc::parse_object;
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::process::{Process, Program};

const FERMI_TIMEOUT_MS: u64 = 10_000;
const OUTPUT_SHOWN: usize = 200;

/// How one test run of a hook went.
#[derive(Serialize, TS)]
pub struct Trial {
    /// What Fermi would do next.
    pub decision: Text,
    pub denied: bool,
    /// Fermi would not run the hook at all, whatever it answered here.
    pub is_idle: bool,
    pub failure: Option<Text>,
    pub output: String,
    pub errors: String,
    pub milliseconds: u64,
}

/// Runs the hook once with `sample` as its event.
pub async fn run(report: &Report, hook: &Hook, sample: &str) -> Result<Trial> {
    let hook = hook.checked()?;
    let can_deny = HookEvent::named(&hook.event).is_some_and(|event| event.can_deny);
    let sample = parse_object(sample, false).map_err(|fault| {
        error!(
            "error.would_not_parse",
            line = fault.position.line,
            column = fault.position.column,
            cause = fault.cause
        )
    })?;
    if HookEvent::named(&hook.event).is_some_and(|event| !event.fires) {
        bail!("problem.hook_never_fires", name = hook.name);
    }
    if sample.get("event").is_some_and(|event| *event != hook.event) {
        bail!("error.hook_other_event", event = hook.event);
    }
    let matches = |wanted: &[String], field: &str| {
        wanted.is_empty() || wanted.iter().any(|name| sample[field] == *name)
    };
    if !matches(&hook.tool_names, "toolName") || !matches(&hook.agent_ids, "agentId") {
        bail!("error.hook_would_not_fire");
    }
    let layout = &report.snapshot.layout;
    let file = report.variables.find_program(&hook.command, hook.env.get("PATH").map(String::as_str));
    let program = Program {
        file: file.ok_or_else(|| Error::from(missing_program(&hook.command)))?,
        args: hook.args.clone(),
        env: report.variables.all().into_iter().chain(hook.env.clone()).collect(),
        folder: layout.working_folder().to_owned(),
    };
    let timeout = hook.timeout_ms.unwrap_or(FERMI_TIMEOUT_MS);
    let finished = Process::run(&program, &sample.to_string(), Duration::from_millis(timeout)).await?;

    let redactor = report.redactor.with_program(&hook.command_line(), &program.env);
    let reply = if finished.output.is_empty() {
        Ok(Value::Null)
    } else {
        serde_json::from_str::<Value>(&finished.output)
    };
    let failure = match finished.code {
        None => Some(text!("trial.timed_out", milliseconds = timeout)),
        Some(0) => reply.is_err().then(|| text!("trial.not_json")),
        Some(code) => Some(text!("trial.exit_code", code = code)),
    };
    let reply = reply.unwrap_or_default();
    let denied = can_deny && if failure.is_some() { hook.fail_closed } else { reply["decision"] == "deny" };
    let decision = match reply["reason"].as_str() {
        Some(reason) if denied && failure.is_none() => {
            text!("trial.denied_because", reason = redactor.text(reason))
        }
        _ if denied => text!("trial.denied"),
        _ if !can_deny || failure.is_some() => text!("trial.carries_on"),
        _ if reply["updatedInput"].is_object() && hook.event == "PreToolUse" => text!("trial.input_changed"),
        _ if reply["additionalContext"].is_string() => text!("trial.context_added"),
        _ => text!("trial.allowed"),
    };
    let output = finished
        .output
        .lines()
        .filter(|line| line.len() < 10_000)
        .take(OUTPUT_SHOWN)
        .collect::<Vec<_>>()
        .join("\n");
    Ok(Trial {
        decision,
        denied,
        is_idle: false,
        failure,
        output: redactor.text(&output),
        errors: redactor.text(&finished.errors),
        milliseconds: finished.elapsed.as_millis() as u64,
    })
}
