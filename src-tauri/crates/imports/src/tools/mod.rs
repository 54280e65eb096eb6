//! Everything that Claude Code, Codex or cc-switch has to offer, for the user and for each project.

mod claude;
mod codex;
mod extensions;

use std::path::{Path, PathBuf};

use base::{ErrorKind, Result, bail, error, text};
use fermi::{Layer, Layout, Report};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::item::{Item, ItemSort, Part, Place};
use crate::{homes, providers};

/// Another tool whose setup can be brought in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum OtherTool {
    ClaudeCode,
    Codex,
    CcSwitch,
}

/// Which projects' own files are looked at.
#[derive(Clone, Copy, PartialEq)]
pub enum Projects {
    /// The open one, and those that the tool lists.
    All,
    OnlyOpen,
}

/// A project in a tool's own list.
struct Listed {
    path: PathBuf,
    is_trusted: bool,
    /// The tool's entry for it.
    entry: serde_json::Value,
}

/// What is particular to a tool that keeps files for the user and in projects.
trait Reader {
    /// The file with its list of projects.
    fn state_file(&self) -> &Path;
    fn projects(&self) -> Vec<Listed>;
    fn of_user(&self, report: &Report) -> Vec<Item>;
    fn of_project(&self, report: &Report, project: &Listed) -> Vec<Item>;
}

impl OtherTool {
    pub const ALL: [Self; 3] = [Self::ClaudeCode, Self::Codex, Self::CcSwitch];

    pub fn name(self) -> &'static str {
        match self {
            Self::ClaudeCode => "Claude Code",
            Self::Codex => "Codex",
            Self::CcSwitch => "cc-switch",
        }
    }

    /// Whether it has left files on this computer or in the open project. None is opened.
    pub fn is_found(self, report: &Report) -> bool {
        let snapshot = &report.snapshot;
        let in_project = |names: &[&str]| {
            snapshot.layout.project.iter().any(|project| names.iter().any(|name| project.join(name).exists()))
        };
        match self {
            Self::ClaudeCode => {
                homes::claude(snapshot).is_dir()
                    || homes::claude_state(snapshot).is_file()
                    || in_project(&[".claude", "CLAUDE.md"])
            }
            Self::Codex => homes::codex(snapshot).is_dir() || in_project(&[".codex"]),
            Self::CcSwitch => providers::has_cc_switch(report),
        }
    }

    /// The user's own items, and then each project's.
    pub fn items(self, report: &Report, projects: Projects) -> Result<Vec<Item>> {
        if !self.is_found(report) {
            return Err(error!("bring.tool_not_found", name = self.name()).of_kind(ErrorKind::NothingFound));
        }
        let items = match self {
            Self::ClaudeCode => read_all(self, claude::ClaudeCode::open, report, projects),
            Self::Codex => read_all(self, codex::Codex::open, report, projects),
            Self::CcSwitch => providers::of_cc_switch(report)?,
        };
        if items.is_empty() {
            bail!("bring.tool_empty", name = self.name());
        }
        Ok(items)
    }
}

fn read_all<'a, R: Reader>(
    tool: OtherTool,
    open_reader: fn(&'a Report, &Report) -> R,
    report: &'a Report,
    which: Projects,
) -> Vec<Item> {
    let users = report.elsewhere(None);
    let reader = open_reader(report, &users);
    let mut items = reader.of_user(&users);
    let open = report.snapshot.layout.project.as_deref();
    for project in projects(&reader, &report.snapshot.layout) {
        let is_open = open == Some(&project.path);
        if !is_open && which == Projects::OnlyOpen {
            continue;
        }
        let name = project.path.file_name().unwrap_or_default().to_string_lossy();
        let place = Place { project: Some(project.path.clone()), layer: Layer::Private };
        let record = Item::new(ItemSort::Project, &name, reader.state_file(), &place, vec![Part::Project]);
        // The user knows the open project already, and so does the picker.
        let mut own: Vec<Item> = Some(record).filter(|_| !is_open).into_iter().collect();
        own.extend(reader.of_project(&report.elsewhere(Some(&project.path)), &project));
        // Fermi has no step that asks for trust: it starts whatever a project's files name.
        let needs_trust =
            |item: &&mut Item| !project.is_trusted && (!is_open || item.sort == ItemSort::Server);
        for item in own.iter_mut().filter(needs_trust) {
            item.doubts.push(text!("bring.untrusted", name = tool.name()));
        }
        items.extend(own);
    }
    items
}

/// The open project first. Each folder comes once, by its real path, and none that is gone or is the home folder.
fn projects(reader: &impl Reader, layout: &Layout) -> Vec<Listed> {
    let open = layout.project.iter().map(|path| Listed {
        path: path.clone(),
        is_trusted: false,
        entry: serde_json::Value::Null,
    });
    let mut projects: IndexMap<PathBuf, Listed> = IndexMap::new();
    for listed in open.chain(reader.projects()).filter(|listed| listed.path.is_absolute()) {
        let there = Layout::new(&layout.home, Some(&listed.path)).ok();
        let Some(path) = there.filter(|there| !there.project_is_home()).and_then(|there| there.project)
        else {
            continue;
        };
        if projects.get(&path).is_none_or(|earlier| !earlier.is_trusted) {
            projects.insert(path.clone(), Listed { path, ..listed });
        }
    }
    projects.into_values().collect()
}
