//! Changes that skills, hooks and agents share, since each is a folder in a layer.

use std::path::{Path, PathBuf};

use base::{Result, Text, bail, error, text};
use fermi::agents::ROOT;
use fermi::found::{Found, Standing, by_id};
use fermi::hooks;
use fermi::namesakes::{Entry, Namesakes};
use fermi::runner::Start;
use fermi::{Layer, Report};
use files::{Kind, child};
use serde::Deserialize;
use ts_rs::TS;

use crate::references::{NamedKind, References};
use crate::{Draft, switches};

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
pub(crate) fn editable<'a, T>(all: &'a [Found<T>], id: &str) -> Result<&'a Found<T>> {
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

    fn plan_among<T: Entry>(
        &self,
        draft: &mut Draft,
        all: &[Found<T>],
        root: impl Fn(&mut Draft, Layer) -> Result<PathBuf>,
    ) -> Result<Text> {
        let (Self::Move { kind, id, .. } | Self::Delete { kind, id }) = self;
        let (report, found) = (draft.report.clone(), editable(all, id)?);
        let namesakes = Namesakes::of(all, &found.name, &report.settings);
        let Self::Move { to, .. } = self else {
            switches::refuse_marker(found)?;
            switches::ask_to_delete(draft, &namesakes, found);
            let references = References::to(draft, kind.as_named(), found);
            // Its off-markers go after it, so that it never runs where it was off.
            draft.delete(found.folder())?;
            references.forget(draft);
            return Ok(text!("did.removed", name = found.name));
        };
        if T::is_marker(found) && *to == Layer::Global {
            // Only the state moves: the marker must not take the place of a definition.
            let global = namesakes.up_to(*to).definition().ok_or_else(|| error!("error.item_gone"))?;
            draft.set_json(global.file.as_path(), &["disabled"], true)?;
            switches::remove_hook_entry(draft, found.file.as_path())?;
            return Ok(switches::summary(&found.name, false));
        }
        let folder = root(draft, *to)?.join(found.folder_name());
        if all.iter().any(|other| other.layer == *to && other.name == found.name && !T::is_marker(other)) {
            bail!("error.name_taken", name = found.name);
        }
        let moving = switches::moving(draft, &namesakes, found, *to);
        if moving.needs_flag {
            draft.set_json(found.file.as_path(), &["disabled"], true)?;
        }
        for marker in moving.spent {
            switches::remove_hook_entry(draft, marker.file.as_path())?;
        }
        if *kind == FolderKind::Skills && *to == Layer::Global && found.standing == Standing::Off {
            References::to(draft, NamedKind::Skill, found).keep_skill_off_everywhere(draft)?;
        }
        draft.move_entry(found.folder(), &folder)?;
        if *kind == FolderKind::Hooks {
            repoint_runner(draft, id, *to, &folder)?;
        }
        Ok(text!("did.moved", name = found.name, layer = to))
    }
}

/// A hook that starts the script in its own folder must find it in the new one, or it would block everything.
fn repoint_runner(draft: &mut Draft, id: &str, to: Layer, folder: &Path) -> Result<()> {
    let report = draft.report.clone();
    let found = by_id(&report.hooks.all, id)?;
    let Some(job) = found.details.hook.job(found.folder()) else { return Ok(()) };
    if to == Layer::Project && !Start::works_shared(&report, job) {
        bail!("guard.cannot_share");
    }
    let (start, file) = (Start::new(&report, to, found.folder_name())?, folder.join(hooks::FILE_NAME));
    draft.set_json(&file, &["command"], start.command)?;
    draft.set_json(&file, &["args"], [&start.args, job].concat())
}

impl FolderKind {
    fn as_named(self) -> NamedKind {
        match self {
            Self::Skills => NamedKind::Skill,
            Self::Hooks => NamedKind::Hook,
            Self::Agents => NamedKind::Agent,
        }
    }
}
