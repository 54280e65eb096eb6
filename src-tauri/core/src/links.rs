//! A project may be a stranger's, and its links may lead to the user's private files.

use std::path::{Path, PathBuf};

use crate::files::content::real_path;
use crate::files::{Disk, holds_credentials};
use crate::{Result, Snapshot};

/// Where `path` really leads, if that is out of `project` or into a file of keys.
pub fn way_out(disk: &Disk, project: &Path, path: &Path) -> Option<PathBuf> {
    let target = disk.follow(project, path);
    (!target.starts_with(project) || (holds_credentials(&target) && !holds_credentials(path)))
        .then_some(target)
}

impl Snapshot {
    /// Where one of the open project's paths leads, if it leaves the project.
    pub fn way_out(&self, path: &Path) -> Option<PathBuf> {
        let project = self.layout.project.as_ref().filter(|project| self.layout.is_in(project, path))?;
        way_out(&self.disk, project, path)
    }

    /// The same for a path that one of the project's files names, which may lie outside from the start.
    pub fn way_out_or_beyond(&self, path: &Path) -> Option<PathBuf> {
        if self.layout.is_projects(path) { self.way_out(path) } else { Some(real_path(path)) }
    }
}

/// Refuses to show or copy what lies beyond a way out of the project.
pub fn refuse(path: &Path, way_out: Option<PathBuf>) -> Result<()> {
    match way_out {
        Some(target) if holds_credentials(&target) => {
            bail!("error.link_to_keys", file = path, target = target)
        }
        Some(target) => bail!("error.behind_link", file = path, target = target),
        None => Ok(()),
    }
}
