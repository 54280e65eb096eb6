//! The projects that Fermi has run in, and those that were opened here.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use files::{MEGABYTE, read_limited};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::{FileRef, Layout};

/// A folder that Fermi or this app has been opened in.
#[derive(Clone, Serialize, TS)]
pub struct Project {
    pub id: String,
    pub name: String,
    pub path: PathBuf,
    /// Unix milliseconds.
    pub last_used: u64,
    pub is_gone: bool,
}

impl Project {
    pub fn at(path: &Path, last_used: u64) -> Self {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        Self { id: FileRef::id_of(path), name, path: path.to_owned(), last_used, is_gone: !path.is_dir() }
    }
}

/// Most recent first. Read afresh each time, since nothing at start-up needs them.
pub fn known(layout: &Layout, opened: &[(PathBuf, u64)]) -> Vec<Project> {
    let recorded = |store: std::fs::DirEntry| {
        let bytes = read_limited(&store.path().join("project.json"), MEGABYTE).ok()?;
        let record: Value = serde_json::from_slice(&bytes).ok()?;
        let time = record["last_active_at"]
            .as_str()
            .and_then(|time| humantime::parse_rfc3339_weak(time.get(..19)?).ok());
        let time = time.and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
        Some((PathBuf::from(record["original_path"].as_str()?), time.as_millis() as u64))
    };
    let stores = std::fs::read_dir(layout.fermi().join("projects")).into_iter().flatten().flatten();
    let mut times: HashMap<PathBuf, u64> = HashMap::new();
    for (path, time) in
        stores.filter_map(recorded).chain(opened.iter().cloned()).filter(|(path, _)| path.is_absolute())
    {
        times.entry(path).and_modify(|latest| *latest = time.max(*latest)).or_insert(time);
    }
    let mut projects: Vec<Project> = times.iter().map(|(path, time)| Project::at(path, *time)).collect();
    projects
        .sort_by(|one, other| other.last_used.cmp(&one.last_used).then_with(|| one.name.cmp(&other.name)));
    projects
}
