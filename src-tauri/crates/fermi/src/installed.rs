//! Where Fermi is installed.

use std::path::{Path, PathBuf};

use files::content::real_path;

use crate::Snapshot;
use crate::variables::Variables;

/// The copy of Fermi on this machine, found without running it.
pub struct Installed {
    pub program: PathBuf,
    /// Where its bundled skills, agents and prompts are.
    pub folder: PathBuf,
}

impl Installed {
    pub fn find(Snapshot { layout, .. }: &Snapshot, variables: &Variables) -> Option<Self> {
        let own = variables.find_program(layout.bin().join("fermi").to_str()?, None);
        let program = own.or_else(|| on_path(variables, "fermi"))?;
        Some(Self { folder: real_path(&program).parent()?.to_owned(), program })
    }
}

/// Finds a program by its name or whole path, but never one that a project's files or a relative path would slip in.
pub fn on_path(variables: &Variables, name: &str) -> Option<PathBuf> {
    if Path::new(name).is_relative() && Path::new(name).components().count() != 1 {
        return None;
    }
    let folders = variables.trusted("PATH").into_iter().flat_map(std::env::split_paths);
    let search_path = std::env::join_paths(folders.filter(|folder| folder.is_absolute())).ok()?;
    // An empty search path would mean the working folder.
    let search_path =
        search_path.to_str().filter(|path| !path.is_empty() || Path::new(name).is_absolute())?;
    variables.find_program(name, Some(search_path))
}
