//! The variables that Fermi would see, and where each comes from.

pub mod change;
pub mod file;
mod problems;
pub mod shell;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use crate::files::Kind;
use crate::platform::{self, OS};
use crate::problem::Problems;
use crate::{Snapshot, secrets};
use file::EnvFile;
pub use shell::Shell;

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

pub struct Variables {
    pub file: Arc<EnvFile>,
    own: HashMap<String, String>,
    project: HashMap<String, String>,
    snapshot: Snapshot,
}

impl Variables {
    pub fn load(snapshot: &Snapshot, problems: &mut Problems) -> Self {
        let Snapshot { disk, layout, .. } = snapshot;
        let file = disk.parsed(&layout.env_file(), EnvFile::parse).ok().flatten().unwrap_or_default();
        problems::check(&file, snapshot, problems);
        let own = file.assignments().map(|(name, value)| (OS.variable_key(name), value.to_owned())).collect();

        // Fermi's runtime reads these by ordinary dotenv rules.
        let mut project = HashMap::new();
        for path in
            layout.project.iter().flat_map(|folder| [".env", ".env.local"].map(|name| folder.join(name)))
        {
            let bytes = disk.bytes(&path).ok().flatten().unwrap_or_default();
            let pairs = dotenvy::from_read_iter(&*bytes).flatten();
            project.extend(pairs.map(|(name, value)| (OS.variable_key(&name), value)));
        }
        Self { file, own, project, snapshot: snapshot.clone() }
    }

    pub fn get(&self, name: &str) -> Option<(&str, Origin)> {
        let key = OS.variable_key(name);
        let places = [
            (&self.own, Origin::EnvFile),
            (&self.snapshot.shell.variables, Origin::Shell),
            (&self.project, Origin::Project),
        ];
        places.into_iter().find_map(|(place, origin)| Some((place.get(&key)?.as_str(), origin)))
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
        names.into_keys().filter(|name| file::is_name(name)).filter_map(|name| self.variable(name)).collect()
    }

    /// Fermi's whole environment.
    pub fn all(&self) -> BTreeMap<String, String> {
        let lowest_first = self.project.iter().chain(&self.snapshot.shell.variables).chain(&self.own);
        lowest_first.map(|(name, value)| (name.clone(), value.clone())).collect()
    }

    /// The file that Fermi would run for `command`. A program's own `search_path` replaces Fermi's.
    pub fn find_program(&self, command: &str, search_path: Option<&str>) -> Option<PathBuf> {
        let Snapshot { disk, layout, .. } = &self.snapshot;
        let here = layout.working_folder();
        let folders: Vec<PathBuf> = if Path::new(command).components().nth(1).is_some() {
            vec![PathBuf::new()]
        } else {
            std::env::split_paths(search_path.or(self.value("PATH"))?).collect()
        };
        let names = OS.program_names(command, self.value("PATHEXT"));
        let mut candidates =
            folders.iter().flat_map(|folder| names.iter().map(move |name| here.join(folder).join(name)));
        candidates
            .find(|path| disk.kind(path) == Kind::File && disk.mode(path).is_some_and(platform::can_run))
    }
}
