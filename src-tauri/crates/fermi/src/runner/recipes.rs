//! Hooks for which the user writes no script: each is a job of ours, and a few lines of the user's.

use std::path::Path;

use base::secrets::Redactor;
use base::{Text, message, text};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{PROGRAM, runtime_env};
use crate::found::Found;
use crate::hooks::{Hook, HookDetails};
use crate::tools::{BACKGROUND_SHELL, SHELL};
use crate::{Layer, Report};

/// Bun takes more arguments from it, and those could load any code before the script.
const RUNTIME_OPTIONS: &str = "BUN_OPTIONS";
const FILE_TOOLS: [&str; 6] = ["read_file", "write_file", "edit_file", "list_dir", "glob", "grep"];
/// Before a search, the guard of files walks the folder that is to be searched.
const WALK_TIMEOUT_MS: u64 = 30_000;

/// What a recipe does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RecipeKind {
    BlockCommands,
    ProtectFiles,
    Notify,
    Remind,
}

impl RecipeKind {
    pub const ALL: [Self; 4] = [Self::BlockCommands, Self::ProtectFiles, Self::Notify, Self::Remind];

    /// Its entry of the script's `JOBS`.
    fn job_name(self) -> &'static str {
        match self {
            Self::BlockCommands => "block-commands",
            Self::ProtectFiles => "protect-files",
            Self::Notify => "notify",
            Self::Remind => "remind",
        }
    }

    /// When Fermi is to run it. A guard blocks if it fails.
    pub fn hook(self) -> Hook {
        let shells = [SHELL, BACKGROUND_SHELL];
        let (event, tools) = match self {
            Self::BlockCommands => ("PreToolUse", shells.to_vec()),
            Self::ProtectFiles => ("PreToolUse", [&FILE_TOOLS[..], &shells].concat()),
            Self::Notify => ("SubagentStop", Vec::new()),
            Self::Remind => ("UserPromptSubmit", Vec::new()),
        };
        Hook {
            event: event.into(),
            fail_closed: !tools.is_empty(),
            tool_names: tools.into_iter().map(String::from).collect(),
            timeout_ms: (self == Self::ProtectFiles).then_some(WALK_TIMEOUT_MS),
            ..Hook::default()
        }
    }
}

/// A kind, and what the user filled in.
pub struct Recipe {
    pub kind: RecipeKind,
    pub lines: Vec<String>,
}

impl Recipe {
    /// Empty lines are left out, since every command contains one.
    pub fn new(kind: RecipeKind, text: &str) -> Self {
        let lines = text.split(['\n', '\r', '\0']).map(str::trim).filter(|line| !line.is_empty());
        Self { kind, lines: lines.map(String::from).collect() }
    }

    /// There is none unless all that would run is ours, and runs when its sentence says.
    pub fn of(report: &Report, found: &Found<HookDetails>) -> Option<Self> {
        let hook = &found.details.hook;
        let (name, lines) = hook.untouched_job(report, found.layer, found.folder())?.split_first()?;
        let kind = RecipeKind::ALL.into_iter().find(|kind| kind.job_name() == name)?;
        let (recipe, usual) = (Self::new(kind, &lines.join("\n")), kind.hook());
        let is_fermi = found.layer == Layer::Project
            || Path::new(&hook.command).file_stem().is_some_and(|name| name == PROGRAM);
        let runs_only_ours =
            is_fermi && hook.env == runtime_env() && report.variables.value(RUNTIME_OPTIONS).is_none();
        let runs_as_said = !found.details.has_empty_matcher
            && (&hook.event, &hook.tool_names, &hook.agent_ids)
                == (&usual.event, &usual.tool_names, &usual.agent_ids);
        (runs_only_ours && runs_as_said && !lines.is_empty() && recipe.lines == lines).then_some(recipe)
    }

    /// The script's arguments.
    pub fn job(&self) -> Vec<String> {
        [self.kind.job_name().to_owned()].into_iter().chain(self.lines.iter().cloned()).collect()
    }

    /// What it does, with all of the user's words but their secrets.
    pub fn sentence(&self, redactor: &Redactor) -> Text {
        let (key, between) = match self.kind {
            RecipeKind::BlockCommands => (message!("recipe.block_commands.does"), "”, “"),
            RecipeKind::ProtectFiles => (message!("recipe.protect_files.does"), "”, “"),
            RecipeKind::Notify => (message!("recipe.notify.does"), " "),
            RecipeKind::Remind => (message!("recipe.remind.does"), " "),
        };
        let lines: Vec<_> = self.lines.iter().map(|line| redactor.text(line)).collect();
        text!(key, words = lines.join(between))
    }
}
