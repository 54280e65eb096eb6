//! Looking for skills under a folder.

use std::path::{Path, PathBuf};

use files::{Disk, Kind};

use super::file::FILE_NAME;

const NEVER_SKILLS: [&str; 6] = [".git", ".system", ".staging", "node_modules", "__MACOSX", "target"];

/// The folders at or under `folder` that hold a `SKILL.md`.
pub fn skill_folders(disk: &Disk, folder: &Path, depth: usize) -> Vec<PathBuf> {
    let mut found: Vec<PathBuf> =
        disk.exists(&folder.join(FILE_NAME)).then(|| folder.to_owned()).into_iter().collect();
    for name in disk
        .list(folder)
        .unwrap_or_default()
        .iter()
        .filter(|name| depth > 0 && !NEVER_SKILLS.contains(&name.as_str()))
    {
        let child = folder.join(name);
        if disk.kind(&child) == Kind::Folder {
            // A link may be a skill, but looking further through one could go round in circles.
            found.extend(skill_folders(
                disk,
                &child,
                if disk.link(&child).is_some() { 0 } else { depth - 1 },
            ));
        }
    }
    found
}

/// False for a path through a folder that never holds skills.
pub fn is_searched(path: &Path) -> bool {
    !path.iter().any(|name| NEVER_SKILLS.iter().any(|never| name == *never))
}
