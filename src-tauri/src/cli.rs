//! The command line: a thin layer over the handlers that the window uses. It needs no display.

use std::io::Read;
use std::path::Path;
use std::process::ExitCode;

use api::verdict::Verdict;
use api::{App, Context, Folders, Preferences, pages};
use base::error::At;
use base::log::{self, OrLog};
use base::{Result, error, text};
use changes::providers::ProviderChange;
use changes::settings::SettingChange;
use changes::{Change, Outcome};
use fermi::problem::Severity;
use fermi::{Shell, ShellState};
use tauri::async_runtime::block_on;

use crate::arguments::{Command, Writing};
use crate::print::{self, Printer};

pub fn run(command: Command, project: Option<&Path>) -> ExitCode {
    let shell = Shell::of_process(ShellState::Known);
    match Folders::of_user().and_then(|folders| App::for_command(&folders, shell, project)) {
        Ok(app) => carry_out(command, Context::headless(&app))
            .unwrap_or_else(|error| print::failure(&app.report().redactor.error(error))),
        Err(error) => print::failure(&error),
    }
}

fn carry_out(command: Command, context: Context) -> Result<ExitCode> {
    let (config, mut printer) = (&context.app.config, Printer::new(context.app.language()));
    log::start(&config.data);
    if Preferences::load(&config.data).is_newer {
        printer.warning(&text!("problem.preferences_newer"));
    }
    if matches!(command, Command::Inspect { .. } | Command::Compare { .. } | Command::Export { .. }) {
        config.upgrade_history().or_log();
    } else if !command.is_dry_run() {
        config.upgrade_history()?;
    }
    let apply = |change: Change, writing: &Writing| -> Result<Outcome> {
        pages::frame::apply(context, change.into(), writing.consent())
    };
    match command {
        Command::Inspect { json } => {
            let report = config.report();
            let verdict = Verdict::of(context.app, &report);
            if json {
                printer.report_as_json(&report, &verdict)
            } else {
                printer.report(&report, &verdict)
            }
            if report.problems.iter().any(|problem| problem.severity == Severity::Error) {
                return Ok(ExitCode::FAILURE);
            }
        }
        Command::Compare { json } => {
            let listing = pages::compare::differences(context, None)?;
            printer.ignored_settings(&config.report());
            if json {
                printer.differences_as_json(&listing, &config.report())
            } else {
                printer.differences(&listing)
            }
        }
        Command::Set { key, json, target } => {
            let value = serde_json::from_str(&json).map_err(|_| error!("error.not_json"))?;
            let change = SettingChange::Set { key, layer: target.layer(), value, was: None };
            printer.outcome(&apply(Change::Setting(change), &target.writing)?);
        }
        Command::Unset { key, target } => {
            let change = SettingChange::Unset { key, layer: target.layer() };
            printer.outcome(&apply(Change::Setting(change), &target.writing)?);
        }
        Command::SetKey { provider, writing } => {
            let change = ProviderChange::SetKey { id: provider, pasted: standard_input()?.into() };
            printer.outcome(&apply(Change::Provider(change), &writing)?);
        }
        Command::ImportMcp { file, target } => {
            let (outcome, fates) =
                pages::mcp::import_file(context, &file, target.layer(), target.writing.consent())?;
            printer.nested(&fates);
            printer.outcome(&outcome);
        }
        Command::Import { source, target } => {
            let (outcome, fates) =
                pages::checklist::import(context, &source, target.layer(), target.writing.consent())?;
            printer.nested(&fates);
            printer.outcome(&outcome);
        }
        Command::Export { file, dry_run } => {
            let exported = pages::export::export(context, &file, dry_run)?;
            printer.nested(&[(exported.summary, exported.notes)]);
        }
        Command::InstallFermi { archive, dry_run } => {
            let receipt = block_on(pages::install::install_from(context, archive.as_deref(), dry_run))?;
            let notes = [receipt.checksum].into_iter().chain(pages::install::other_copy(context));
            printer.nested(&[(receipt.summary, notes.collect())]);
        }
        Command::Try { model } => {
            let result = block_on(pages::test_message::send_test_message(context, model))?;
            return Ok(printer.test_result(&result));
        }
        Command::Fix(writing) => {
            printer.outcome(&pages::overview::repair_all(context, writing.consent())?);
            let left =
                config.refresh().problems.iter().filter(|problem| problem.severity != Severity::Note).count();
            if left > 0 && !writing.dry_run {
                printer.line("", &text!("cli.problems_left", count = left));
            }
        }
        Command::Undo(writing) => printer.outcome(&pages::history::undo_latest(context, writing.consent())?),
    }
    Ok(ExitCode::SUCCESS)
}

fn standard_input() -> Result<String> {
    let (name, mut bytes) = (Path::new("stdin"), Vec::new());
    std::io::stdin().take(files::MEGABYTE).read_to_end(&mut bytes).at(name)?;
    files::utf8(name, &bytes).map(str::to_owned)
}
