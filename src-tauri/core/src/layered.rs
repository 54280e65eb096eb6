//! Things that Fermi finds as folders in several layers: skills, hooks and agents.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::draft::Draft;
use crate::files::{Disk, Kind};
use crate::layout::{FileRef, child};
use crate::problem::{Problem, Problems, Severity};
use crate::remedy::Remedy;
use crate::{Layer, Report, Result, Text, agents};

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
    pub fn known_by_name(name: &str, details: T) -> Self {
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

    pub fn skip(&mut self, why: Text) {
        (self.standing, self.why) = (Standing::Skipped, Some(why));
    }

    /// A switch that was meant for one person cannot outrank the project's own entry, so it changes that entry.
    pub fn ask_if_only_shared(&self, draft: &mut Draft, layer: Layer) {
        if self.layer == Layer::Project && layer != Layer::Project {
            draft.cautions.push(text!("effect.changes_shared", name = self.name));
        }
    }

    pub fn folder(&self) -> &Path {
        self.file.as_path().parent().unwrap_or(Path::new(""))
    }

    pub fn folder_name(&self) -> &str {
        self.folder().file_name().and_then(|name| name.to_str()).unwrap_or(&self.name)
    }
}

/// Of those with one `key`, the last hides the others.
pub fn settle<T>(all: &mut [Found<T>], key: impl Fn(&Found<T>) -> String) {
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
        problems.warn(root, text!("problem.unreadable", cause = cause.0)).severity(Severity::Error);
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

/// One that the user may change.
pub fn editable<'a, T>(all: &'a [Found<T>], id: &str) -> Result<&'a Found<T>> {
    let found = by_id(all, id)?;
    if found.layer == Layer::Bundled { bail!("error.built_in") } else { Ok(found) }
}

pub fn by_id<'a, T>(all: &'a [Found<T>], id: &str) -> Result<&'a Found<T>> {
    all.iter().find(|found| found.file.id == id).ok_or_else(|| error!("error.item_gone"))
}

/// The folder for a new one called `name`, which must be free in its layer.
pub fn new_folder<T>(
    draft: &Draft,
    all: &[Found<T>],
    root: &Path,
    layer: Layer,
    name: &str,
) -> Result<PathBuf> {
    let folder = child(root, name)?;
    if draft.disk().kind(&folder) != Kind::Missing
        || all.iter().any(|found| found.layer == layer && found.name == name)
    {
        bail!("error.name_taken", name = name);
    }
    Ok(folder)
}

#[derive(Clone, Copy, PartialEq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Shelf {
    Skills,
    Hooks,
    Agents,
}

#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum FolderChange {
    Move { shelf: Shelf, id: String, to: Layer },
    Delete { shelf: Shelf, id: String },
}

impl FolderChange {
    pub fn plan(&self, draft: &mut Draft) -> Result<Text> {
        let report: &Report = &draft.report.clone();
        let (Self::Move { shelf, .. } | Self::Delete { shelf, .. }) = self;
        match shelf {
            Shelf::Skills => self.plan_among(draft, &report.skills.all, |draft, layer| {
                Ok(draft.layout().root(layer)?.join("skills"))
            }),
            Shelf::Hooks => self.plan_among(draft, &report.hooks.all, |draft, layer| {
                Ok(draft.layout().root(layer)?.join("hooks"))
            }),
            Shelf::Agents => self.plan_among(draft, &report.agents.all, agents::change::root_for),
        }
    }

    fn plan_among<T>(
        &self,
        draft: &mut Draft,
        all: &[Found<T>],
        root: impl Fn(&mut Draft, Layer) -> Result<PathBuf>,
    ) -> Result<Text> {
        match self {
            Self::Move { id, to, .. } => {
                let found = editable(all, id)?;
                let root = root(draft, *to)?;
                if all.iter().any(|other| other.layer == *to && other.name == found.name) {
                    bail!("error.name_taken", name = found.name);
                }
                draft.move_entry(found.folder(), &root.join(found.folder_name()))?;
                Ok(text!("did.moved", name = found.name, layer = to))
            }
            Self::Delete { id, .. } => {
                let found = editable(all, id)?;
                draft.delete(found.folder())?;
                draft.cautions.push(text!("effect.deletes", name = found.name));
                Ok(text!("did.removed", name = found.name))
            }
        }
    }
}
