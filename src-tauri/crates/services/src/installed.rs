//! Running the installed Fermi's own commands.

use std::time::Duration;

use base::platform::OS;
use base::{Result, Text, bail, error, text};
use fermi::installed::on_path;
use fermi::version::{MODELLED_VERSION, version_numbers};
use fermi::{Launch, Report, Snapshot};
use files::content::real_path;
use serde::Serialize;
use ts_rs::TS;

use crate::process::{Finished, Process, Program};

const QUICK: Duration = Duration::from_secs(15);

/// Where Fermi is, and the version that it prints.
#[derive(Serialize, TS)]
pub struct Installation {
    pub path: String,
    pub version: Option<String>,
    pub is_newer: bool,
    /// It is not in `~/.fermi/bin`, so an update is installed beside it and not over it.
    pub is_elsewhere: bool,
    pub other_copy: Option<Text>,
}

/// How `fermi fix` ended.
#[derive(Serialize, TS)]
pub struct Ran {
    pub succeeded: bool,
    pub output: String,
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
    let program = &report.installed.as_ref()?.program;
    let (path, is_elsewhere) =
        (program.display().to_string(), !program.starts_with(report.snapshot.layout.bin()));
    let printed = run(report, &["--version"], QUICK).await.ok().filter(|finished| finished.code == Some(0));
    let version = printed.and_then(|finished| Some(finished.output.split_whitespace().last()?.to_owned()));
    let is_newer = version
        .as_deref()
        .is_some_and(|version| version_numbers(version) > version_numbers(MODELLED_VERSION));
    Some(Installation { path, version, is_newer, is_elsewhere, other_copy: other_copy(report) })
}

/// Says so if typing `fermi` in a terminal starts another copy than the one that we use.
pub fn other_copy(report: &Report) -> Option<Text> {
    let (used, typed) = (&report.installed.as_ref()?.program, on_path(&report.variables, "fermi")?);
    (real_path(used) != real_path(&typed)).then(|| text!("install.other_copy", file = typed))
}

/// Runs `fermi fix`.
pub async fn repair_records(report: &Report) -> Result<Ran> {
    let finished = run(report, &["fix"], Duration::from_secs(120)).await?;
    Ok(Ran {
        succeeded: finished.code == Some(0),
        output: report.redactor.text(format!("{}\n{}", finished.output, finished.errors).trim()),
    })
}

/// Fermi's program and `args`. It is named by its whole path, since it may not be on `PATH`.
pub fn words(report: &Report, args: Vec<String>) -> Vec<String> {
    let program = report.installed.as_ref().map_or("fermi".into(), |own| own.program.display().to_string());
    [vec![program], args].concat()
}

/// The command that starts Fermi with these flags.
pub fn launch_command(report: &Report, launch: &Launch) -> String {
    OS.shell_line(report.snapshot.layout.project.as_deref(), &words(report, flags(launch)))
}

/// The flags as Fermi takes them.
pub fn flags(launch: &Launch) -> Vec<String> {
    let budget = launch.budget.map(|budget| ["-c".into(), format!("context_budget_percent={budget}")]);
    let templates =
        launch.templates.as_ref().map(|folder| ["--templates".into(), folder.display().to_string()]);
    budget.into_iter().chain(templates).flatten().collect()
}
