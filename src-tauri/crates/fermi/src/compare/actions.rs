//! What can be done about a difference between All projects and the open project.

use files::jsonc::strings;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::details::way_out;
use crate::agents::BUNDLED;
use crate::differences::{Difference, Fate, Item, Source};
use crate::mcp::server::entry_fault;
use crate::settings::Key;
use crate::{Layer, Report};

/// What a row of Compare offers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RowAction {
    /// Drops the project's own, in both of its layers.
    UseGlobal,
    MakeGlobal,
    MoveToPrivate,
    MoveToProject,
}

/// The project's layers whose settings file has `key`, lowest first.
pub fn layers_with(report: &Report, key: Key) -> Vec<Layer> {
    let own = report.settings.files.iter().filter(|(layer, _)| is_own(*layer));
    own.filter(|(_, file)| key.value_in(&file.value).is_some()).map(|(layer, _)| *layer).collect()
}

/// Whether it is one of a project's two layers.
pub fn is_own(layer: Layer) -> bool {
    matches!(layer, Layer::Private | Layer::Project)
}

/// Those that Fermi supports for the project's `item`. A difference that only follows from another has none.
/// `is_one_skill_switched` is the same for every row.
pub fn offered(
    report: &Report,
    difference: &Difference,
    item: Option<&Item>,
    is_one_skill_switched: bool,
) -> Vec<RowAction> {
    let Some(item) = item.filter(|_| is_own(difference.layer)) else { return Vec::new() };
    let (can_be_global, can_move) = match &item.source {
        Source::Setting(key, _) => {
            let Some((_, raw)) = report.settings.raw(*key).filter(|(layer, _)| is_own(*layer)) else {
                return Vec::new();
            };
            let is_valid = item.is_on && (key.entry.is_some() || key.setting.check(&raw).is_ok());
            (is_valid, is_valid)
        }
        Source::Server(found) => {
            let is_valid = entry_fault(&found.details.server.to_entry()).is_none();
            (is_valid, is_valid)
        }
        Source::Skill(_) if matches!(difference.change, Fate::On | Fate::Off) => {
            (true, !is_own(item.layer) && is_one_skill_switched)
        }
        Source::Skill(_) | Source::Hook(_) | Source::Rule(_) => (true, true),
        // Only a project may replace a built-in agent, and Fermi reads no private ones.
        Source::Agent(found) => (!BUNDLED.contains(&found.folder_name()), false),
        Source::Prompt(_) | Source::Memory(_) => (true, false),
    };
    let leads_out = || item.files(report).values().any(|path| way_out(report, item, path).is_some());
    let other_layer = match difference.layer {
        Layer::Project => Some(RowAction::MoveToPrivate),
        _ => Some(RowAction::MoveToProject).filter(|_| !report.snapshot.layout.project_is_home()),
    };
    let to_global = (can_be_global && !leads_out()).then_some(RowAction::MakeGlobal);
    [Some(RowAction::UseGlobal), to_global, other_layer.filter(|_| can_move)].into_iter().flatten().collect()
}

/// A layer's list of skills replaces the one below whole, so one switch cannot change layers without the others.
pub fn switches_one_skill(report: &Report) -> bool {
    let [here, usual] = [report.settings.clone(), report.settings.up_to(Layer::Global)].map(|settings| {
        strings(&settings.value("disabled_skills")).into_iter().collect::<std::collections::HashSet<_>>()
    });
    here.symmetric_difference(&usual).count() == 1
}
