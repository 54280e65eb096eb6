//! A project may be a stranger's, and its links may lead to the user's private files.

use std::path::{Path, PathBuf};

use base::{Result, bail};
use files::content::real_path;
use files::{Disk, holds_credentials};

use super::layout::Layout;
use crate::Snapshot;

/// Where `path` really leads, if that is out of its `project`, or from any other file into a file of keys.
pub fn way_out(disk: &Disk, layout: &Layout, project: Option<&Path>, path: &Path) -> Option<PathBuf> {
    let is_link_to_keys = |target: &Path| !holds_credentials(path) && holds_keys(layout, target);
    match project {
        Some(project) => Some(disk.follow(project, path))
            .filter(|target| !target.starts_with(project) || (target != path && is_link_to_keys(target))),
        None => disk.link(path).map(|_| real_path(path)).filter(|target| is_link_to_keys(target)),
    }
}

/// Whether the file at this real path is one of keys or tokens. Fermi's own may be links to files of any name.
pub fn holds_keys(layout: &Layout, real: &Path) -> bool {
    holds_credentials(real)
        || [layout.env_file(), layout.state("oauth.json")].iter().any(|own| real_path(own) == real)
}

impl Snapshot {
    /// Where a path leads, if it leaves the open project or ends in a file of keys.
    pub fn way_out(&self, path: &Path) -> Option<PathBuf> {
        let project = self.layout.project.as_deref().filter(|project| self.layout.is_in(project, path));
        way_out(&self.disk, &self.layout, project, path)
    }

    /// The same for a path that one of the project's files names, which may lie outside from the start.
    pub(crate) fn way_out_or_beyond(&self, path: &Path) -> Option<PathBuf> {
        if self.layout.is_projects(path) { self.way_out(path) } else { Some(real_path(path)) }
    }

    /// Refuses to show or copy what lies beyond `way_out`.
    pub fn refuse(&self, path: &Path, way_out: Option<PathBuf>) -> Result<()> {
        match way_out {
            Some(target) if holds_keys(&self.layout, &target) => {
                bail!("error.link_to_keys", file = path, target = target)
            }
            Some(target) => bail!("error.behind_link", file = path, target = target),
            None => Ok(()),
        }
    }
}
