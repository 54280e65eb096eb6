//! A step as history keeps it. It holds no secret and no copy of a folder.

use std::path::{Path, PathBuf};

use base::secrets::Redactor;
use files::{Content, Edit, Move, Step};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::scrub::{Scrubbed, SecretFinder, SeenSecrets};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Record {
    Edit { path: PathBuf, before: Option<Kept>, after: Option<Kept>, own_folders: usize },
    NewFolder(NewFolder),
    Move(Move),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kept {
    File { text: Scrubbed, mode: Option<u32> },
    Link(PathBuf),
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct NewFolder {
    pub path: PathBuf,
    /// Of all that was in it, to tell whether it has been changed since.
    pub digest: String,
    pub own_folders: usize,
}

/// A record with its secrets found again.
pub(super) enum Recalled {
    Step(Step),
    NewFolder(NewFolder),
}

pub(super) fn digest_of(folder: &Content) -> String {
    let mut hash = Sha256::new();
    for (path, leaf) in folder.leaves(Path::new("")) {
        hash.update(path.as_os_str().as_encoded_bytes());
        hash.update(Sha256::digest(leaf.bytes().unwrap_or_default()));
    }
    format!("{:x}", hash.finalize())
}

impl Record {
    pub(super) fn of(step: &Step, memory: &SeenSecrets, redactor: &Redactor) -> Self {
        let Edit { path, before, after, own_folders } = match step {
            Step::Move(entry) => return Self::Move(entry.clone()),
            Step::Edit(edit) => edit.clone(),
        };
        if let Some(folder @ Content::Folder(_)) = &after {
            return Self::NewFolder(NewFolder { path, digest: digest_of(folder), own_folders });
        }
        let [before, after] = [before, after].map(|side| match side? {
            Content::File { bytes, mode } => {
                Some(Kept::File { text: memory.scrub(&path, &bytes, redactor), mode })
            }
            Content::Link(target) => Some(Kept::Link(target)),
            Content::Folder(_) => None,
        });
        Self::Edit { path, before, after, own_folders }
    }

    pub(super) fn recalled(self, recall: &mut SecretFinder) -> Recalled {
        match self {
            Self::Move(entry) => Recalled::Step(Step::Move(entry)),
            Self::NewFolder(folder) => Recalled::NewFolder(folder),
            Self::Edit { path, before, after, own_folders } => {
                let [before, after] = [before, after].map(|side| match side? {
                    Kept::File { text, mode } => {
                        Some(Content::File { bytes: recall.bytes(&path, &text).into(), mode })
                    }
                    Kept::Link(target) => Some(Content::Link(target)),
                });
                Recalled::Step(Step::Edit(Edit { path, before, after, own_folders }))
            }
        }
    }
}

impl Recalled {
    pub(super) fn paths(&self) -> Vec<&Path> {
        match self {
            Self::Step(step) => step.paths(),
            Self::NewFolder(folder) => vec![&folder.path],
        }
    }
}
