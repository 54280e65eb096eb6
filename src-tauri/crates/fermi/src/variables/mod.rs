//! The variables that Fermi would see, and where each comes from.

mod problems;
mod project;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::platform::{self, OS};
use base::secrets;
use files::Kind;
use files::env::{self, EnvFile};
use indexmap::IndexMap;
use serde::Serialize;
use ts_rs::TS;

use crate::Snapshot;
use crate::problem::Problems;
use project::ProjectVariable;

/// A search path may be a stranger's, and each of its folders costs a look at the disk.
const MOST_SEARCHED: usize = 200;

/// Where a variable gets its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    EnvFile,
    Shell,
    Project,
}

/// A variable as the window may know it.
#[derive(Clone, Serialize, TS)]
pub struct Variable {
    pub name: String,
    pub origin: Origin,
    pub ending: Option<String>,
    /// It also has another value in the shell, which loses.
    pub hides_shell: bool,
}

/// The environment as Fermi sees it, from the shell, its `.env` and the project's files.
pub struct Variables {
    pub file: Arc<EnvFile>,
    own: HashMap<String, String>,
    project: IndexMap<String, ProjectVariable>,
    snapshot: Snapshot,
}

impl Variables {
    pub fn load(snapshot: &Snapshot, problems: &mut Problems) -> Self {
        let Snapshot { disk, layout, .. } = snapshot;
        let file = disk.parsed(&layout.env_file(), EnvFile::parse).ok().flatten().unwrap_or_default();
        problems::check(&file, snapshot, problems);
        let own = file.assignments().map(|(name, value)| (OS.variable_key(name), value.to_owned())).collect();
        let project = project::load(snapshot, problems);
        Self { file, own, project, snapshot: snapshot.clone() }
    }

    pub fn get(&self, name: &str) -> Option<(&str, Origin)> {
        let key = OS.variable_key(name);
        (self.own.get(&key).map(|value| (value, Origin::EnvFile)))
            .or_else(|| Some((self.snapshot.shell.variables.get(&key)?, Origin::Shell)))
            .or_else(|| Some((&self.project.get(&key)?.value, Origin::Project)))
            .map(|(value, origin)| (value.as_str(), origin))
    }

    /// Whether each variable surely has the same value in both.
    pub(crate) fn has_the_same(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|side| side.project.iter().map(|(name, variable)| (name, &variable.value)));
        self.own == other.own && Arc::ptr_eq(&self.snapshot.shell, &other.snapshot.shell) && own.eq(others)
    }

    /// The variables that Fermi would take from the project's own files.
    pub fn of_project(&self) -> impl Iterator<Item = (&String, &ProjectVariable)> {
        self.project
            .iter()
            .filter(|(name, _)| self.get(name).is_some_and(|(_, origin)| origin == Origin::Project))
    }

    /// A value that is not blank.
    pub fn value(&self, name: &str) -> Option<&str> {
        self.get(name).map(|(value, _)| value).filter(|value| !value.trim().is_empty())
    }

    /// A value that the user set, never one from a project's files.
    pub fn trusted(&self, name: &str) -> Option<&str> {
        self.get(name)
            .filter(|(value, origin)| *origin != Origin::Project && !value.is_empty())
            .map(|(value, _)| value)
    }

    /// A variable whose value is not blank.
    pub fn describe(&self, name: &str) -> Option<Variable> {
        self.value(name).and(self.variable(name))
    }

    fn variable(&self, name: &str) -> Option<Variable> {
        let (value, origin) = self.get(name)?;
        let hides_shell = self.snapshot.shell.get(name).is_some_and(|exported| exported != value);
        Some(Variable { name: name.to_owned(), origin, ending: secrets::ending(value), hides_shell })
    }

    /// What `~/.fermi/.env` sets, by name.
    pub fn in_file(&self) -> Vec<Variable> {
        let names: BTreeMap<_, _> = self.file.assignments().collect();
        names.into_keys().filter(|name| env::is_name(name)).filter_map(|name| self.variable(name)).collect()
    }

    /// Fermi's whole environment.
    pub fn all(&self) -> BTreeMap<String, String> {
        let project = self.project.iter().map(|(name, variable)| (name.clone(), variable.value.clone()));
        project.chain(self.without_project()).collect()
    }

    /// The part of it that the user set.
    pub fn without_project(&self) -> BTreeMap<String, String> {
        let lowest_first = self.snapshot.shell.variables.iter().chain(&self.own);
        lowest_first.map(|(name, value)| (name.clone(), value.clone())).collect()
    }

    /// The file that Fermi would run for `command`. A program's own `search_path` replaces Fermi's.
    pub fn find_program(&self, command: &str, search_path: Option<&str>) -> Option<PathBuf> {
        let Snapshot { disk, layout, .. } = &self.snapshot;
        let here = layout.working_folder();
        let folders: Vec<PathBuf> = if Path::new(command).components().nth(1).is_some() {
            vec![PathBuf::new()]
        } else {
            std::env::split_paths(search_path.or(self.value("PATH"))?).take(MOST_SEARCHED).collect()
        };
        let names = OS.program_names(command, self.value("PATHEXT"));
        let mut candidates =
            folders.iter().flat_map(|folder| names.iter().map(move |name| here.join(folder).join(name)));
        candidates
            .find(|path| disk.kind(path) == Kind::File && disk.mode(path).is_some_and(platform::can_run))
    }
}
