//! Applying a profile: the other writers' changes, for whatever differs from it.

mod place;
mod shortfall;

use std::sync::Arc;

use base::{Result, Text, error, message, text};
use fermi::profiles::{Fit, Profile, Setups};
use fermi::projects::{self, Project};
use fermi::report::Readers;
use fermi::{Report, Snapshot};
use indexmap::IndexSet;

use crate::Draft;
use crate::projects::names;
use crate::reports::report_in;
use place::Place;
use shortfall::Shortfall;

/// What Fermi would do with no project after the steps so far. It has a view of the disk of its own, so that
/// the window does not come to watch every project that is looked at through it.
fn usual_report(draft: &Draft) -> Report {
    let own = &draft.report.snapshot;
    let snapshot = Snapshot { disk: Arc::new(own.disk.forked()).with(draft.steps()), ..own.clone() };
    report_in(&snapshot, None, Readers { servers: true, skills: true, ..Readers::default() })
}

/// Writes the profile in All projects. A project keeps what it has set for itself, which is said.
pub fn apply_to_all(draft: &mut Draft, profile: &Profile) -> Result<Text> {
    let before = usual_report(draft);
    Place { project: None, may_share: false, profile }.write(draft, &Setups::new(&before))?;

    let after = usual_report(draft);
    let setups = Setups::new(&after);
    let mut shortfall = Shortfall::new(profile, &after, false);
    shortfall.add(None, &setups.usual);
    let is_whole = shortfall.say(draft);

    let known = projects::known(draft.layout(), &draft.opened);
    let keeps_its_own = |project: &&Project| {
        let setup = setups.in_project(&after.snapshot.disk, &project.path);
        profile.fits(&setup, &after.providers).any(|(_, fit)| fit == Fit::Differs)
    };
    let apart: Vec<&Project> =
        known.iter().filter(|own| is_whole && !own.is_gone).filter(keeps_its_own).collect();
    if !apart.is_empty() {
        draft
            .notes
            .insert(0, text!("profiles.keep_their_own", projects = names(&apart), count = apart.len()));
    }
    Ok(summary(profile, is_whole, text!("layer.global")))
}

/// Writes the profile in each project's Only me layer. With `may_share`, also in its shared files where they win.
pub fn apply_to(draft: &mut Draft, profile: &Profile, projects: &[Project], may_share: bool) -> Result<Text> {
    let before = usual_report(draft);
    let setups = Setups::new(&before);
    let (mut reached, mut failures) = (Vec::new(), Vec::new());
    for project in projects {
        // One project that is gone or broken must neither stop the others nor be left half done.
        let mut tried = draft.clone();
        match (Place { project: Some(&project.path), may_share, profile }).write(&mut tried, &setups) {
            Ok(()) => {
                *draft = tried;
                reached.push(project);
            }
            Err(error) => failures.push((project, error)),
        }
    }
    if reached.is_empty() {
        return Err(failures
            .into_iter()
            .next()
            .map_or_else(|| error!("error.no_project"), |(_, error)| error));
    }

    let after = usual_report(draft);
    let setups = Setups::new(&after);
    let mut shortfall = Shortfall::new(profile, &after, !may_share);
    for (project, error) in failures {
        shortfall.skip(project, error.message);
    }
    for project in &reached {
        shortfall.add(Some(project), &setups.in_project(&after.snapshot.disk, &project.path));
    }
    let is_whole = shortfall.say(draft);
    // The writers have said the same in each project.
    for said in [&mut draft.cautions, &mut draft.notes] {
        *said = said.drain(..).collect::<IndexSet<_>>().into_iter().collect();
    }
    let place = match reached[..] {
        [only] => Text::verbatim(&only.name),
        _ => text!("profiles.project_count", count = reached.len()),
    };
    Ok(summary(profile, is_whole, place))
}

fn summary(profile: &Profile, is_whole: bool, place: Text) -> Text {
    let key = if is_whole { message!("did.applied_profile") } else { message!("did.applied_profile_partly") };
    text!(key, name = profile.name, place = place)
}
