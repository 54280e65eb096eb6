//! Where Fermi is installed.

use std::path::PathBuf;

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
        // Never one that a project's files or a relative PATH entry would slip in.
        let on_path = variables
            .trusted("PATH")
            .into_iter()
            .flat_map(std::env::split_paths)
            .filter(|folder| folder.is_absolute());
        let search_path =
            std::env::join_paths(std::iter::once(layout.fermi().join("bin")).chain(on_path)).ok()?;
        let program = variables.find_program("fermi", search_path.to_str())?;
        Some(Self { folder: real_path(&program).parent()?.to_owned(), program })
    }
}
