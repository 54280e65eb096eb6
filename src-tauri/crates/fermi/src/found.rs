//! Things that Fermi finds as folders in several layers: skills, hooks and agents.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use base::{Result, Text, error, text};
use files::{Disk, Kind};
use serde::Serialize;
use ts_rs::TS;

use crate::problem::{Problem, Problems, Remedy, Severity};
use crate::{FileRef, Layer};

/// Whether Fermi uses something that was found.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Loaded,
    /// The user switched it off.
    Off,
    /// Another of the same name takes its place.
    Hidden,
    /// Fermi cannot or does not read it.
    Skipped,
}

/// A server, skill, hook or agent in some layer, whether or not Fermi loads it.
#[derive(Clone, Serialize, TS)]
pub struct Found<T> {
    pub name: String,
    pub layer: Layer,
    /// The file that describes it. A built-in one has none where Fermi is not installed.
    pub file: FileRef,
    pub standing: Standing,
    /// Why Fermi does not load it.
    pub why: Option<Text>,
    /// The layers of those whose place it takes.
    pub hides: Vec<Layer>,
    pub details: T,
}

impl<T> Found<T> {
    pub fn new(name: &str, layer: Layer, file: &Path, details: T) -> Self {
        let (standing, file) = (Standing::Loaded, FileRef::new(file));
        Self { name: name.to_owned(), layer, file, standing, why: None, hides: Vec::new(), details }
    }

    /// One that comes with Fermi, where Fermi is not installed.
    pub(crate) fn known_by_name(name: &str, details: T) -> Self {
        Self {
            file: FileRef { id: format!("bundled-{name}"), path: String::new() },
            ..Self::new(name, Layer::Bundled, "".as_ref(), details)
        }
    }

    /// The same with other details.
    pub fn with<U>(&self, details: U) -> Found<U> {
        let Self { name, layer, file, standing, why, hides, .. } = self;
        Found {
            name: name.clone(),
            layer: *layer,
            file: file.clone(),
            standing: *standing,
            why: why.clone(),
            hides: hides.clone(),
            details,
        }
    }

    /// Marks it as one that Fermi does not read.
    pub fn skip(&mut self, why: Text) {
        (self.standing, self.why) = (Standing::Skipped, Some(why));
    }

    /// The same, where the reason is also a problem.
    pub(crate) fn skip_and_warn<'a>(&mut self, why: Text, problems: &'a mut Problems) -> &'a mut Problem {
        self.skip(why.clone());
        problems.warn(self.file.as_path(), why).about(&self.name)
    }

    pub fn folder(&self) -> &Path {
        self.file.as_path().parent().unwrap_or(Path::new(""))
    }

    pub fn folder_name(&self) -> &str {
        self.folder().file_name().and_then(|name| name.to_str()).unwrap_or(&self.name)
    }
}

/// Of those with one `key`, the last hides the others.
pub(crate) fn settle<T>(all: &mut [Found<T>], key: impl Fn(&Found<T>) -> String) {
    let mut winners = HashMap::new();
    for index in (0..all.len()).rev() {
        if matches!(all[index].standing, Standing::Skipped | Standing::Hidden) {
            continue;
        }
        let winner = *winners.entry(key(&all[index])).or_insert(index);
        if winner != index {
            let (hidden, hider) = (all[index].layer, all[winner].layer);
            all[winner].hides.push(hidden);
            (all[index].standing, all[index].why) =
                (Standing::Hidden, Some(text!("found.hidden_by", layer = hider)));
        }
    }
}

/// The child folders of a root, by name. A link to nowhere goes to `dangling`, with its removal offered.
pub fn folders(
    disk: &Disk,
    root: &Path,
    problems: &mut Problems,
    mut dangling: impl FnMut(&mut Problem),
) -> Vec<(String, PathBuf)> {
    let names = disk.list(root).unwrap_or_else(|cause| {
        problems.warn(root, text!("problem.unreadable", cause = cause.message)).severity(Severity::Error);
        Default::default()
    });
    let mut folders = Vec::new();
    for name in names.iter().filter(|name| *name != ".staging") {
        let path = root.join(name);
        match disk.kind(&path) {
            Kind::Folder => folders.push((name.clone(), path)),
            Kind::Dangling => {
                let problem = problems.warn(&path, text!("problem.dangling_link", name = name));
                dangling(problem.offer(text!("fix.remove_link"), Remedy::Delete).certain(true));
            }
            _ => {}
        }
    }
    folders
}

/// Fails with a message for the user if the item has gone.
pub fn by_id<'a, T>(all: &'a [Found<T>], id: &str) -> Result<&'a Found<T>> {
    all.iter().find(|found| found.file.id == id).ok_or_else(|| error!("error.item_gone"))
}
