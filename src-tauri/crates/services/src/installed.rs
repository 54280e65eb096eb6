//! Running the installed Fermi's own commands.

use std::time::Duration;

use base::platform::OS;
use base::{Result, bail, error};
use fermi::version::{MODELLED_VERSION, version_numbers};
use fermi::{Launch, Layout, Report, Snapshot};
use files::jsonc::plain;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::process::{Finished, Process, Program};

const QUICK: Duration = Duration::from_secs(15);

/// Where Fermi is, and the version that it prints.
#[derive(Serialize, TS)]
pub struct Installation {
    pub path: String,
    pub version: Option<String>,
    pub is_newer: bool,
}

/// The commands of Fermi's that the window may run.
#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FermiCommand {
    CheckForUpdate,
    Update,
    Fix,
}

/// How a [`FermiCommand`] ended.
#[derive(Serialize, TS)]
pub struct Ran {
    pub succeeded: bool,
    pub output: String,
}

/// One of Fermi's saved sessions, with the command that resumes it.
#[derive(Serialize, TS)]
pub struct Conversation {
    pub title: String,
    pub last_active: String,
    pub turns: u64,
    pub resume: String,
}

async fn run(report: &Report, args: &[&str], patience: Duration) -> Result<Finished> {
    let Snapshot { layout, shell, .. } = &report.snapshot;
    let program = Program {
        file: report.installed.as_ref().ok_or_else(|| error!("error.not_installed"))?.program.clone(),
        args: args.iter().map(|&arg| arg.to_owned()).collect(),
        env: shell.variables.clone().into_iter().collect(),
        // In a project, Fermi's runtime would load that project's own files.
        folder: layout.home.clone(),
    };
    let finished = Process::run(&program, "", patience).await?;
    if finished.code.is_none() { bail!("error.timeout") } else { Ok(finished) }
}

/// Runs `fermi --version`. None if Fermi is not installed.
pub async fn installation(report: &Report) -> Option<Installation> {
    let path = report.installed.as_ref()?.program.display().to_string();
    let printed = run(report, &["--version"], QUICK).await.ok().filter(|finished| finished.code == Some(0));
    let version = printed.and_then(|finished| Some(finished.output.split_whitespace().last()?.to_owned()));
    let is_newer = version
        .as_deref()
        .is_some_and(|version| version_numbers(version) > version_numbers(MODELLED_VERSION));
    Some(Installation { path, version, is_newer })
}

/// Waits for the command to end, for a time that depends on which it is.
pub async fn run_command(report: &Report, command: FermiCommand) -> Result<Ran> {
    let finished = match command {
        FermiCommand::CheckForUpdate => run(report, &["update", "--check"], QUICK).await?,
        FermiCommand::Update => run(report, &["update"], Duration::from_secs(600)).await?,
        FermiCommand::Fix => run(report, &["fix"], Duration::from_secs(120)).await?,
    };
    Ok(Ran {
        succeeded: finished.code == Some(0),
        output: report.redactor.text(format!("{}\n{}", finished.output, finished.errors).trim()),
    })
}

/// Asks Fermi for the sessions of the open project.
pub async fn conversations(report: &Report) -> Result<Vec<Conversation>> {
    let layout = &report.snapshot.layout;
    let project = layout.project.as_ref().ok_or_else(|| error!("error.no_project"))?;
    let finished =
        run(report, &["sessions", "--json", "--work-dir", &project.to_string_lossy()], QUICK).await?;
    let mut listed: Vec<Value> = serde_json::from_str(&finished.output)
        .map_err(|_| error!("error.fermi_failed", cause = finished.errors))?;
    listed.sort_by_cached_key(|session| std::cmp::Reverse(plain(&session["lastActiveAt"])));
    let describe = |session: &Value| Conversation {
        title: (report.redactor).prose(&plain(
            session.get("title").filter(|title| title.is_string()).unwrap_or(&session["summary"]),
        )),
        last_active: plain(&session["lastActiveAt"]),
        turns: session["turns"].as_u64().unwrap_or(0),
        resume: command(layout, vec!["--resume".into(), plain(&session["sessionId"])]),
    };
    Ok(listed.iter().take(20).map(describe).collect())
}

fn command(layout: &Layout, args: Vec<String>) -> String {
    OS.shell_line(layout.project.as_deref(), &[vec!["fermi".into()], args].concat())
}

/// The command that starts Fermi with these flags.
pub fn launch_command(layout: &Layout, launch: &Launch) -> String {
    let budget = launch.budget.map(|budget| ["-c".into(), format!("context_budget_percent={budget}")]);
    let templates =
        launch.templates.as_ref().map(|folder| ["--templates".into(), folder.display().to_string()]);
    command(layout, budget.into_iter().chain(templates).flatten().collect())
}
