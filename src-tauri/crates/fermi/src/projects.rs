//! The projects that Fermi has run in, and those that were opened here.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use files::{MEGABYTE, parallel, read_limited};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::snapshot::layout::slug_start;
use crate::{FileRef, Layout};

/// A folder that Fermi or this app has been opened in.
#[derive(Clone, Serialize, TS)]
pub struct Project {
    pub id: String,
    /// Its folder's name, and where another project has that too, the folders above: `api (work)`.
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

/// Adds to each name that several projects have as few of the folders above as tell them apart.
pub fn tell_apart<'a>(projects: impl IntoIterator<Item = &'a mut Project>) {
    let mut by_name: HashMap<String, Vec<&mut Project>> = HashMap::new();
    for project in projects {
        by_name.entry(project.name.clone()).or_default().push(project);
    }
    for mut namesakes in by_name.into_values().filter(|namesakes| namesakes.len() > 1) {
        let parents: Vec<PathBuf> =
            namesakes.iter().map(|own| own.path.parent().unwrap_or(&own.path).to_owned()).collect();
        for (project, parent) in namesakes.iter_mut().zip(&parents) {
            let folders: Vec<_> = parent.components().collect();
            let mut endings = (0..folders.len()).rev().map(|first| PathBuf::from_iter(&folders[first..]));
            let is_its_own =
                |ending: &PathBuf| parents.iter().all(|other| other == parent || !other.ends_with(ending));
            let ending = endings.find(is_its_own).unwrap_or_else(|| parent.clone());
            project.name = format!("{} ({})", project.name, ending.display());
        }
    }
}

/// The open project, named as `known` names it. Start-up needs it, so only the records of namesakes are read.
pub fn open(layout: &Layout, opened: &[(PathBuf, u64)]) -> Option<Project> {
    let path = layout.project.as_deref()?;
    let namesakes = opened.iter().filter(|(other, _)| other.file_name() == path.file_name());
    let opened: Vec<_> = namesakes.cloned().chain([(path.to_owned(), 0)]).collect();
    let start = slug_start(path);
    let found = read(layout, &opened, |store| store.starts_with(&start));
    found.into_iter().find(|own| own.path == path).map(|own| Project { last_used: 0, ..own })
}

/// Most recent first. Read afresh each time, since nothing at start-up needs them all.
pub fn known(layout: &Layout, opened: &[(PathBuf, u64)]) -> Vec<Project> {
    read(layout, opened, |_| true)
}

fn read(layout: &Layout, opened: &[(PathBuf, u64)], is_wanted: impl Fn(&str) -> bool) -> Vec<Project> {
    let recorded = |store: &PathBuf| {
        let bytes = read_limited(&store.join("project.json"), MEGABYTE).ok()?;
        let record: Value = serde_json::from_slice(&bytes).ok()?;
        let time = record["last_active_at"]
            .as_str()
            .and_then(|time| humantime::parse_rfc3339_weak(time.get(..19)?).ok());
        let time = time.and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
        Some((PathBuf::from(record["original_path"].as_str()?), time.as_millis() as u64))
    };
    let stores = std::fs::read_dir(layout.stores()).into_iter().flatten().flatten();
    let stores = stores.filter(|store| is_wanted(&store.file_name().to_string_lossy()));
    let stores: Vec<PathBuf> = stores.map(|store| store.path()).collect();
    let records = parallel::map(&stores, recorded).into_iter().flatten();
    let mut times: HashMap<PathBuf, u64> = HashMap::new();
    for (path, time) in records.chain(opened.iter().cloned()).filter(|(path, _)| path.is_absolute()) {
        times.entry(path).and_modify(|latest| *latest = time.max(*latest)).or_insert(time);
    }
    let mut projects = parallel::map(&Vec::from_iter(times), |(path, time)| Project::at(path, *time));
    tell_apart(&mut projects);
    projects
        .sort_by(|one, other| other.last_used.cmp(&one.last_used).then_with(|| one.name.cmp(&other.name)));
    projects
}
