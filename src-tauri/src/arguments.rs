//! The commands and options of the binary.

use std::path::PathBuf;

use changes::Consent;
use clap::{Args, Parser, Subcommand, ValueEnum};
use fermi::Layer;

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
    /// Show how the project differs from All projects
    Compare {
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
    /// Bring in each item of another tool's or a saved setup's that needs no answer, and report on all
    Import {
        /// claude-code, codex, cc-switch, or a saved setup's file
        source: PathBuf,
        #[command(flatten)]
        target: Target,
    },
    /// Save the setup to one file, without secrets. With --project, that project's too
    Export {
        file: PathBuf,
        /// Say what would be saved and write nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Install or update Fermi in ~/.fermi/bin, from its latest release or from a file
    InstallFermi {
        /// A release's .tar.gz. A .sha256 file beside it is checked
        archive: Option<PathBuf>,
        /// Check the archive in a temporary folder and install nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Have the installed Fermi answer one message, which costs about 15,000 tokens
    Try {
        /// Another model than the one that Fermi starts with
        #[arg(long, value_name = "PROVIDER:MODEL")]
        model: Option<String>,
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
    pub dry_run: bool,
}

#[derive(Args)]
pub struct Target {
    /// Which settings file to change
    #[arg(long, value_enum, default_value = "global")]
    layer: LayerName,
    #[command(flatten)]
    pub writing: Writing,
}

#[derive(Clone, Copy, ValueEnum)]
enum LayerName {
    Global,
    Private,
    Project,
}

impl Command {
    pub fn is_dry_run(&self) -> bool {
        match self {
            Self::Inspect { .. } | Self::Compare { .. } | Self::Try { .. } => false,
            Self::Set { target, .. }
            | Self::Unset { target, .. }
            | Self::ImportMcp { target, .. }
            | Self::Import { target, .. } => target.writing.dry_run,
            Self::Export { dry_run, .. } | Self::InstallFermi { dry_run, .. } => *dry_run,
            Self::SetKey { writing, .. } | Self::Fix(writing) | Self::Undo(writing) => writing.dry_run,
        }
    }
}

impl Writing {
    pub fn consent(&self) -> Consent {
        Consent { unattended: true, dry_run: self.dry_run, ..Consent::default() }
    }
}

impl Target {
    pub fn layer(&self) -> Layer {
        match self.layer {
            LayerName::Global => Layer::Global,
            LayerName::Private => Layer::Private,
            LayerName::Project => Layer::Project,
        }
    }
}
