//! What the guards make of a change in one place, from the reports before and after.

use base::{Text, text};
use fermi::Report;
use fermi::capabilities::{self, Renames};
use fermi::models::{ModelInUse, Source};
use fermi::report::Startup;
use fermi::settings::words;

/// The objections to a change in one project, or in none.
pub(super) struct Judgement {
    /// Why Fermi would stop starting.
    pub crash: Option<Text>,
    pub cautions: Vec<Text>,
}

impl Judgement {
    /// With `is_model_meant`, the user asked for the model and level that Fermi ends up with.
    pub(super) fn of(before: &Report, after: &Report, renames: &Renames, is_model_meant: bool) -> Self {
        let stops = after.startup == Startup::Crash && before.startup != Startup::Crash;
        let crash = after.obstacle().filter(|_| stops).map(|problem| problem.message.clone());
        let gained = capabilities::gained_across(before, after, renames).into_iter();
        let mut cautions: Vec<Text> = gained.map(|capability| capability.words).collect();
        match (before.startup, after.startup) {
            (Startup::Ready, Startup::Setup) => cautions.push(text!("effect.needs_setup")),
            (Startup::Ready, Startup::Ready) if !is_model_meant || loses_level(before, after) => {
                cautions.extend(other_model(&before.in_use, &after.in_use))
            }
            _ => {}
        }
        Self { crash, cautions }
    }
}

fn model_of(report: &Report) -> Option<&str> {
    report.in_use.model.as_ref().map(|model| model.name.as_str())
}

/// Whether a project's model and level do no more than follow the `usual` ones, those of no project.
pub(super) fn follows([before, after]: &[Report; 2], [usual_before, usual]: &[Report; 2]) -> bool {
    let has_usual_model = model_of(after) == model_of(usual);
    let level = after.in_use.level_sent();
    // A level that was fitted to a new usual model was not meant for a project that has another.
    let has_usual_level =
        level == usual.in_use.level_sent() && (has_usual_model || model_of(usual_before) == model_of(usual));
    (has_usual_model || model_of(before) == model_of(after))
        && (has_usual_level || level == before.in_use.level_sent())
}

/// A level is named that the model lacks, so Fermi moves to its highest.
fn loses_level(before: &Report, after: &Report) -> bool {
    let in_use = &after.in_use;
    in_use.level_source == Source::Default
        && !in_use.always_thinks
        && in_use.model.as_ref().is_some_and(|model| !model.levels.is_empty())
        && ModelInUse::named_level(&after.settings, &in_use.selection).is_some()
        && in_use.level != before.in_use.level
}

fn other_model(before: &ModelInUse, after: &ModelInUse) -> Option<Text> {
    let (old, new) = (before.model.as_ref()?, after.model.as_ref()?);
    (old.name != new.name || before.level_sent() != after.level_sent())
        .then(|| text!("effect.model", model = new.label, level = words::level(after.level_sent())))
}
