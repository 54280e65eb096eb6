//! Changes that skills, hooks and agents share, since each is a folder in a layer.

use std::path::{Path, PathBuf};

use base::{Result, Text, bail, text};
use fermi::agents::ROOT;
use fermi::found::{Found, by_id};
use fermi::{Layer, Report};
use files::{Kind, child};
use serde::Deserialize;
use ts_rs::TS;

use crate::Draft;

/// Where a template for `layer` goes, if Fermi reads any there.
pub(crate) fn root_for(draft: &mut Draft, layer: Layer) -> Result<PathBuf> {
    if layer == Layer::Private {
        bail!("error.agent_private");
    }
    let root = draft.layout().root(layer)?.join(ROOT);
    if let Some(replaced) =
        draft.report.agents.user_root.clone().filter(|used| layer == Layer::Global && *used != root)
    {
        draft.cautions.push(text!("effect.root_replaced", folder = replaced));
    }
    Ok(root)
}

/// One that the user may change.
pub fn editable<'a, T>(all: &'a [Found<T>], id: &str) -> Result<&'a Found<T>> {
    let found = by_id(all, id)?;
    if found.layer == Layer::Bundled { bail!("error.built_in") } else { Ok(found) }
}

/// The folder for a new one called `name`, which must be free in its layer.
pub(crate) fn new_folder<T>(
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

/// The features that keep each item in a folder of its own.
#[derive(Clone, Copy, PartialEq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FolderKind {
    Skills,
    Hooks,
    Agents,
}

/// A change to the whole folder of a skill, hook or agent.
#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum FolderChange {
    Move { kind: FolderKind, id: String, to: Layer },
    Delete { kind: FolderKind, id: String },
}

impl FolderChange {
    pub fn plan(&self, draft: &mut Draft) -> Result<Text> {
        let report: &Report = &draft.report.clone();
        let (Self::Move { kind, .. } | Self::Delete { kind, .. }) = self;
        match kind {
            FolderKind::Skills => self.plan_among(draft, &report.skills.all, |draft, layer| {
                Ok(draft.layout().root(layer)?.join("skills"))
            }),
            FolderKind::Hooks => self.plan_among(draft, &report.hooks.all, |draft, layer| {
                Ok(draft.layout().root(layer)?.join("hooks"))
            }),
            FolderKind::Agents => self.plan_among(draft, &report.agents.all, root_for),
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

/// A switch that was meant for one person cannot outrank the project's own entry, so it changes that entry.
pub(crate) fn ask_if_only_shared<T>(draft: &mut Draft, found: &Found<T>, layer: Layer) {
    if found.layer == Layer::Project && layer != Layer::Project {
        draft.cautions.push(text!("effect.changes_shared", name = found.name));
    }
}
