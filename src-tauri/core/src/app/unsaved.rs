//! Text that was typed and not saved, kept until the user saves or discards it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Result;
use crate::error::At;
use crate::files::commit::write_own;
use crate::files::{TEXT_LIMIT, read_limited};
use crate::layout::digest;

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Unsaved {
    /// Names the file or form, the same in every run of the app.
    pub key: String,
    /// The page on which it was typed.
    pub page: String,
    /// What the user began from.
    pub was: String,
    pub now: String,
}

fn path(data: &Path, key: &str) -> PathBuf {
    data.join("unsaved").join(digest(key.as_bytes()))
}

pub fn all(data: &Path) -> Vec<Unsaved> {
    let files = std::fs::read_dir(data.join("unsaved")).into_iter().flatten().flatten();
    files
        .filter_map(|file| serde_json::from_slice(&read_limited(&file.path(), 4 * TEXT_LIMIT).ok()?).ok())
        .collect()
}

pub fn keep(data: &Path, unsaved: &Unsaved) -> Result<()> {
    write_own(&path(data, &unsaved.key), &serde_json::to_vec(unsaved).expect("plain data"))
}

pub fn discard(data: &Path, key: &str) -> Result<()> {
    let path = path(data, key);
    if path.exists() { std::fs::remove_file(&path).at(&path) } else { Ok(()) }
}
