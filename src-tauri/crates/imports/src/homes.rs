//! Where Claude Code and Codex keep a user's or a project's files.

use std::path::{Component, Path, PathBuf};

use base::Result;
use fermi::{Layer, Report, Snapshot};
use files::{TEXT_LIMIT, read_limited, utf8};

/// One tool's files for the user, or for one project.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    /// What Fermi would do in that project, or in none.
    pub report: &'a Report,
    /// The tool's folder there, such as `~/.claude` or a project's `.codex`.
    pub folder: &'a Path,
    /// Where the items go, unless their file or their kind calls for another layer.
    pub layer: Layer,
    /// They are the user's own, or the user has told the tool to trust their project.
    pub is_trusted: bool,
}

impl Scope<'_> {
    pub(crate) fn project(&self) -> Option<&Path> {
        self.report.snapshot.layout.project.as_deref()
    }

    /// A file's text, if it exists. A project's link cannot lead to the user's own files.
    pub(crate) fn text(&self, path: &Path) -> Result<Option<String>> {
        if !path.exists() {
            return Ok(None);
        }
        self.report.snapshot.refuse(path, self.report.snapshot.way_out(path))?;
        Ok(Some(utf8(path, &read_limited(path, TEXT_LIMIT)?)?.to_owned()))
    }
}

/// The folder that a variable of the terminal names.
pub(crate) fn folder_in(snapshot: &Snapshot, variable: &str) -> Option<PathBuf> {
    snapshot.shell.get(variable).filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

pub(crate) fn claude(snapshot: &Snapshot) -> PathBuf {
    folder_in(snapshot, "CLAUDE_CONFIG_DIR").unwrap_or_else(|| snapshot.layout.home.join(".claude"))
}

/// Holds Claude Code's servers and its list of projects.
pub(crate) fn claude_state(snapshot: &Snapshot) -> PathBuf {
    folder_in(snapshot, "CLAUDE_CONFIG_DIR")
        .unwrap_or_else(|| snapshot.layout.home.clone())
        .join(".claude.json")
}

pub(crate) fn codex(snapshot: &Snapshot) -> PathBuf {
    folder_in(snapshot, "CODEX_HOME").unwrap_or_else(|| snapshot.layout.home.join(".codex"))
}

/// Without `.` and `..`. No link is followed.
pub(crate) fn tidied(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(tidy.pop()),
            other => tidy.push(other),
        }
    }
    tidy
}
