//! Memory files in the folders above and below a project, which Fermi never reads.

use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};

/// A project may be huge, and there may be hundreds, so only the folders nearest its root are searched.
const MOST_FOLDERS: usize = 300;
const OTHER_PEOPLES: [&str; 6] = ["node_modules", "target", "vendor", "venv", "dist", "build"];

/// The files with one of these `names` in the folders `above`, and in the project's subfolders.
pub(super) fn around<'a>(
    project: &Path,
    above: impl Iterator<Item = &'a Path>,
    names: &[&str],
) -> Vec<PathBuf> {
    let folders = above.map(Path::to_owned).chain(subfolders(project));
    let paths = folders.flat_map(|folder| names.iter().map(move |name| folder.join(name)));
    paths.filter(|path| path.is_file()).collect()
}

fn subfolders(project: &Path) -> Vec<PathBuf> {
    let is_searched = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        entry.file_type().is_ok_and(|kind| kind.is_dir())
            && !name.starts_with('.')
            && !OTHER_PEOPLES.contains(&name.as_str())
    };
    let (mut found, mut todo) = (Vec::new(), VecDeque::from([project.to_owned()]));
    while let Some(folder) = todo.pop_front().filter(|_| found.len() < MOST_FOLDERS) {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut inner: Vec<PathBuf> = entries.filter(is_searched).map(|entry| entry.path()).collect();
        inner.sort();
        todo.extend(inner.iter().cloned());
        found.extend(inner);
    }
    found.truncate(MOST_FOLDERS);
    found
}
