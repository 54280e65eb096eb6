//! Claude Code's settings files, which hold its hooks and its permissions.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use base::{Result, Text, error};
use fermi::Layer;
use fermi::tools::server_of;
use files::jsonc::{entries, parse_object};
use serde_json::Value;

use crate::homes::{self, Scope};
use crate::item::{Item, ItemSort, Place};
use crate::tool_file;
use crate::tool_names::in_fermi;

/// One file, and where what it holds belongs.
pub(crate) struct SettingsFile {
    pub path: PathBuf,
    pub place: Place,
    /// Null if the file cannot be read.
    pub value: Value,
    pub fault: Option<Text>,
}

impl SettingsFile {
    fn read(scope: Scope, name: &str, layer: Layer) -> Option<Self> {
        let path = scope.folder.join(name);
        let (value, fault) = match object(scope, &path) {
            Ok(value) => (value?, None),
            Err(error) => (Value::Null, Some(scope.report.redactor.message(&error.message))),
        };
        Some(Self { path, place: Place { layer, ..Place::of(scope) }, value, fault })
    }

    pub(crate) fn impossible(&self, sort: ItemSort, name: &str, why: Text) -> Item {
        Item::impossible(sort, name, &self.path, &self.place, why)
    }

    pub(crate) fn is_projects(&self) -> bool {
        self.place.layer != Layer::Global
    }

    pub(crate) fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

fn object(scope: Scope, path: &Path) -> Result<Option<Value>> {
    let text = scope.text(path)?.unwrap_or_default();
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Ok(None);
    }
    parse_object(text, true)
        .map(Some)
        .map_err(|fault| error!("guard.syntax", line = fault.position.line, cause = fault.cause))
}

/// The files of `scope`. In Claude Code, the last wins.
pub(crate) fn own(scope: Scope) -> Vec<SettingsFile> {
    let shared = SettingsFile::read(scope, "settings.json", scope.layer);
    let has_local = scope.layer != Layer::Global;
    let local = has_local.then(|| SettingsFile::read(scope, "settings.local.json", Layer::Private));
    shared.into_iter().chain(local.flatten()).collect()
}

/// The files that are in force in `scope`: the user's, then its own.
pub(crate) fn in_force(scope: Scope) -> Vec<SettingsFile> {
    let folder = homes::claude(&scope.report.snapshot);
    let user = Scope { folder: &folder, layer: Layer::Global, ..scope };
    let users = if scope.layer == Layer::Global { Vec::new() } else { own(user) };
    users.into_iter().chain(own(scope)).collect()
}

/// The files that are somewhere in force together with those of `scope`. The user's meet every project's,
/// and the `open` one need not be in Claude Code's list.
pub(crate) fn alongside(scope: Scope, open: Option<&Path>) -> Vec<SettingsFile> {
    let mut files = in_force(scope);
    if scope.layer == Layer::Global {
        let path = homes::claude_state(&scope.report.snapshot);
        let state = tool_file::read(scope.report, &path).unwrap_or_else(|error| {
            // It stands for the files of the projects that it would have listed.
            let fault = Some(error.message);
            files.push(SettingsFile { path, place: Place::GLOBAL, value: Value::Null, fault });
            Value::Null
        });
        let listed = entries(&state["projects"]).map(|(folder, _)| Path::new(folder));
        for project in listed.chain(open) {
            let folder = project.join(".claude");
            files.extend(own(Scope { folder: &folder, layer: Layer::Project, ..scope }));
        }
    }
    // The home folder can be a project too.
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(file.path.clone()));
    files
}

/// The value at `pointer` in the last of `files` that has one.
pub(crate) fn winning<'a>(files: &'a [SettingsFile], pointer: &str) -> Option<&'a Value> {
    files.iter().rev().find_map(|file| file.value.pointer(pointer))
}

/// The tools that rules and hooks can name, though no sub-agent has them.
const OF_SESSION: [(&str, &str); 4] =
    [("Agent", "spawn"), ("Task", "spawn"), ("Skill", "skill"), ("AskUserQuestion", "ask")];

/// All of Fermi's tools that do the work of one of Claude Code's.
pub(crate) fn fermi_tools(claude: &str) -> Vec<String> {
    let tools: Vec<&str> = match OF_SESSION.iter().find(|(name, _)| *name == claude) {
        Some((_, tool)) => vec![tool],
        None if server_of(claude).is_some() => vec![claude],
        None => in_fermi(claude).to_vec(),
    };
    tools.into_iter().map(str::to_owned).collect()
}
