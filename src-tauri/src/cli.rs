//! The command line: a thin layer over the core that needs no display.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand, ValueEnum};
use fermi_core::app::preferences::{Preferences, data_folder, home_folder};
use fermi_core::env::Shell;
use fermi_core::env::shell::ShellState;
use fermi_core::history::undo;
use fermi_core::log::OrLog;
use fermi_core::mcp::import::{self, sources};
use fermi_core::problem::Severity;
use fermi_core::providers::change::ProviderChange;
use fermi_core::settings::change::SettingChange;
use fermi_core::{Config, Consent, Error, Layer, Layout, Result, error, files, log, repair, text};

use crate::print::{self, Printer};

/// Set up the Fermi coding agent. With no command, opens the window.
#[derive(Parser)]
#[command(name = "fermi-settings", version)]
pub struct Arguments {
    /// The project to open the window on
    #[arg(value_name = "DIR")]
    pub folder: Option<PathBuf>,
    /// The project that a command is about
    #[arg(long, global = true, value_name = "DIR")]
    pub project: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show what Fermi will use, and its problems. Exits 1 if one is an error
    Inspect {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Set one setting, such as theme_mode or mcp_servers.github
    Set {
        key: String,
        /// The value, as JSON: 80, true, '"dark"'
        #[arg(allow_negative_numbers = true)]
        json: String,
        #[command(flatten)]
        target: Target,
    },
    /// Remove one setting, so that the layer below applies
    Unset {
        key: String,
        #[command(flatten)]
        target: Target,
    },
    /// Connect a provider with the key on standard input, using no network
    SetKey {
        provider: String,
        #[command(flatten)]
        writing: Writing,
    },
    /// Import each MCP server in another tool's file that needs no answer
    ImportMcp {
        file: PathBuf,
        #[command(flatten)]
        target: Target,
    },
    /// Apply the safe repairs
    Fix(Writing),
    /// Revert the last change
    Undo(Writing),
}

#[derive(Args)]
pub struct Writing {
    /// Print the diff and write nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(Args)]
pub struct Target {
    /// Which settings file to change
    #[arg(long, value_enum, default_value = "global")]
    layer: LayerName,
    #[command(flatten)]
    writing: Writing,
}

#[derive(Clone, Copy, ValueEnum)]
enum LayerName {
    Global,
    Private,
    Project,
}

impl Command {
    fn is_dry_run(&self) -> bool {
        match self {
            Self::Inspect { .. } => false,
            Self::Set { target, .. } | Self::Unset { target, .. } | Self::ImportMcp { target, .. } => {
                target.writing.dry_run
            }
            Self::SetKey { writing, .. } | Self::Fix(writing) | Self::Undo(writing) => writing.dry_run,
        }
    }
}

impl Writing {
    fn consent(&self) -> Consent {
        Consent { unattended: true, dry_run: self.dry_run, ..Consent::default() }
    }
}

impl Target {
    fn layer(&self) -> Layer {
        [Layer::Global, Layer::Private, Layer::Project][self.layer as usize]
    }
}

pub fn run(command: Command, project: Option<&Path>) -> ExitCode {
    let open = || {
        Ok(Config::open(
            Layout::new(&home_folder()?, project)?,
            Shell::of_process(ShellState::Known),
            &data_folder()?,
        ))
    };
    match open() {
        Ok(config) => carry_out(command, &config)
            .unwrap_or_else(|error| print::failure(&Error(config.report().redactor.message(&error.0)))),
        Err(error) => print::failure(&error),
    }
}

fn carry_out(command: Command, config: &Config) -> Result<ExitCode> {
    log::start(&config.data);
    if Preferences::load(&config.data).is_newer {
        Printer::new().warning(&text!("problem.preferences_newer"));
    }
    if matches!(command, Command::Inspect { .. }) {
        config.upgrade_history().or_log();
    } else if !command.is_dry_run() {
        config.upgrade_history()?;
    }
    let report = config.report();
    let outcome = match command {
        Command::Inspect { json } => {
            let mut printer = Printer::new();
            if json {
                printer.report_as_json(&report)
            } else {
                printer.report(&report)
            }
            let has_error = report.problems.iter().any(|problem| problem.severity == Severity::Error);
            return Ok(ExitCode::from(u8::from(has_error)));
        }
        Command::Set { key, json, target } => {
            let value = serde_json::from_str(&json).map_err(|_| error!("error.not_json"))?;
            let change = SettingChange::Set { key, layer: target.layer(), value, was: None };
            config.apply(&target.writing.consent(), |draft| change.plan(draft))?
        }
        Command::Unset { key, target } => {
            let change = SettingChange::Unset { key, layer: target.layer() };
            config.apply(&target.writing.consent(), |draft| change.plan(draft))?
        }
        Command::SetKey { provider, writing } => {
            let change = ProviderChange::SetKey { id: provider, pasted: standard_input()?.into() };
            config.apply(&writing.consent(), |draft| change.plan(draft))?
        }
        Command::ImportMcp { file, target } => {
            let (picks, lines) = import::unattended(&report, &sources::read(&report, &file)?, target.layer());
            let outcome = config
                .apply(&target.writing.consent(), |draft| import::plan(draft, target.layer(), &picks))?;
            Printer::new().nested(&lines);
            outcome
        }
        Command::Fix(writing) => {
            let outcome = config.apply(&writing.consent(), |draft| repair::all(draft, &[]))?;
            Printer::new().outcome(&outcome);
            let left =
                config.refresh().problems.iter().filter(|problem| problem.severity != Severity::Note).count();
            if left > 0 && !writing.dry_run {
                Printer::new().line("", &text!("cli.problems_left", count = left));
            }
            return Ok(ExitCode::SUCCESS);
        }
        Command::Undo(writing) => {
            config.apply(&writing.consent(), |draft| undo::latest(draft, &config.history))?
        }
    };
    Printer::new().outcome(&outcome);
    Ok(ExitCode::SUCCESS)
}

fn standard_input() -> Result<String> {
    let (name, mut bytes) = (Path::new("stdin"), Vec::new());
    std::io::stdin()
        .take(files::MEGABYTE)
        .read_to_end(&mut bytes)
        .map_err(|cause| fermi_core::Error::io(name, &cause))?;
    files::utf8(name, &bytes).map(str::to_owned)
}
