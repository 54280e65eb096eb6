//! One planned difference on the disk.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::Content;
use crate::content::real_path;

/// One reversible change to the disk.
#[derive(Clone, Debug)]
pub enum Step {
    Edit(Edit),
    Move(Move),
}

/// A file or a link that is written, replaced or removed, or a folder that is made.
#[derive(Clone, Debug)]
pub struct Edit {
    pub path: PathBuf,
    pub before: Option<Content>,
    pub after: Option<Content>,
    /// How many of the enclosing folders exist only for this entry, and go when it goes.
    pub own_folders: usize,
}

/// An entry that goes elsewhere whole, whatever is in it. Deleting is a move to the trash.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Move {
    pub from: PathBuf,
    pub to: PathBuf,
    /// How many of the folders around `from` exist only for it, and how many around `to`.
    pub own_folders: [usize; 2],
}

impl Step {
    pub fn reversed(&self) -> Self {
        match self {
            Self::Edit(edit) => Self::Edit(edit.reversed()),
            Self::Move(Move { from, to, own_folders: [left, entered] }) => {
                Self::Move(Move { from: to.clone(), to: from.clone(), own_folders: [*entered, *left] })
            }
        }
    }

    pub fn paths(&self) -> Vec<&Path> {
        match self {
            Self::Edit(edit) => vec![&edit.path],
            Self::Move(Move { from, to, .. }) => vec![from, to],
        }
    }

    pub fn as_edit(&self) -> Option<&Edit> {
        if let Self::Edit(edit) = self { Some(edit) } else { None }
    }

    /// The file and its bytes before, if all that the step does is to replace those.
    pub(crate) fn rewritten_file(&self) -> Option<(&Path, &[u8])> {
        let Edit { path, before, after, .. } = self.as_edit()?;
        after.as_ref()?.bytes()?;
        Some((path, before.as_ref()?.bytes()?))
    }
}

impl Edit {
    pub fn changes_something(&self) -> bool {
        let mode = |side: &Option<Content>| side.as_ref().and_then(Content::mode);
        self.before != self.after || mode(&self.before) != mode(&self.after)
    }

    pub fn reversed(&self) -> Self {
        Self { before: self.after.clone(), after: self.before.clone(), ..self.clone() }
    }

    /// The link itself is what changes, and not what it leads to.
    pub fn is_of_link(&self) -> bool {
        [&self.before, &self.after].iter().any(|side| matches!(side, Some(Content::Link(_))))
    }

    /// Where the edit really lands.
    pub fn real_path(&self) -> PathBuf {
        if self.is_of_link() { real_entry(&self.path) } else { real_path(&self.path) }
    }
}

/// Follows the links on the way to `path`, but not one that stands there.
pub(crate) fn real_entry(path: &Path) -> PathBuf {
    match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => real_path(parent).join(name),
        _ => real_path(path),
    }
}

/// What the steps come to, with one edit for each path.
pub fn net(steps: &[Step]) -> Vec<Step> {
    let mut edits: IndexMap<&Path, Edit> = IndexMap::new();
    for edit in steps.iter().filter_map(Step::as_edit) {
        edits
            .entry(&edit.path)
            .and_modify(|all| all.after = edit.after.clone())
            .or_insert_with(|| edit.clone());
    }
    let moves = steps.iter().filter(|step| step.as_edit().is_none()).cloned();
    moves.chain(edits.into_values().filter(Edit::changes_something).map(Step::Edit)).collect()
}
