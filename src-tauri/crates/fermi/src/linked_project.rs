//! A project that was opened through a link. Fermi's editor extension finds "Only me" by the path as it was given.

use base::text;
use files::content::real_path;

use crate::problem::Problems;
use crate::{Layout, Snapshot};

pub(crate) fn check(Snapshot { disk, layout, .. }: &Snapshot, problems: &mut Problems) {
    let Some((link, project)) = layout.link.as_ref().zip(layout.project.as_ref()) else { return };
    let as_given = Layout { project: Some(link.clone()), ..layout.clone() };
    let Some((store, other)) = layout.store().zip(as_given.store()) else { return };
    let lost = [".fermi/settings.json", "permissions.json", ".fermi/hooks", ".fermi/skills"]
        .map(|name| name.split('/').fold(store.clone(), |path, part| path.join(part)));
    // The layout may since have been pointed at another project.
    if let Some(file) = lost.iter().find(|path| disk.exists(path))
        && real_path(link) == *project
        && real_path(&other) != real_path(&store)
    {
        problems.warn(file, text!("problem.editor_through_link", link = link, folder = project));
    }
}
