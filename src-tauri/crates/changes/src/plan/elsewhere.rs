//! What a change does in the projects that are not open, with their names.

use base::{Text, text};
use fermi::Report;
use fermi::capabilities::Renames;
use fermi::differences::{Difference, between};
use fermi::projects::Project;
use fermi::report::Startup;
use indexmap::IndexMap;

use super::judgement::{Judgement, follows};
use super::places::Places;
use super::reach::Reach;
use super::results;
use crate::Draft;
use crate::projects::names;

/// Of what merely differs elsewhere, this much is said.
const MOST_NOTES: usize = 8;

/// What the guards find outside the open project.
#[derive(Default)]
pub(super) struct Elsewhere {
    /// Where Fermi would stop starting.
    pub crashes: Vec<Text>,
    /// It stops in a project that is not written to, though it would still start in most folders.
    pub stops_a_bystander: bool,
    pub cautions: Vec<Text>,
    pub notes: Vec<Text>,
    /// What differs in a folder with no files of its own, if one was looked at.
    pub usual: Option<Vec<Difference>>,
}

/// The places in which one thing happens.
#[derive(Default)]
struct Where<'a> {
    projects: Vec<&'a Project>,
    /// Also in any folder with no files of its own.
    is_usual: bool,
}

#[derive(Default)]
struct Findings<'a>(IndexMap<Text, Where<'a>>);

impl<'a> Findings<'a> {
    fn add(&mut self, found: impl IntoIterator<Item = Text>, projects: &'a [Project], is_usual: bool) {
        for words in found.into_iter().collect::<indexmap::IndexSet<_>>() {
            let places = self.0.entry(words).or_default();
            places.projects.extend(projects);
            places.is_usual |= is_usual;
        }
    }

    /// Each with the names of its places. What happens everywhere, and is `said` already, is left out.
    fn named(self, said: &[Text]) -> impl Iterator<Item = (Text, Text)> {
        let said: std::collections::HashSet<&Text> = said.iter().collect();
        let new =
            self.0.into_iter().filter(move |(words, places)| !(places.is_usual && said.contains(words)));
        new.map(|(words, Where { projects, is_usual })| match is_usual {
            true if projects.is_empty() => (words, text!("place.others")),
            true => (words, text!("place.others_such_as", projects = names(&projects))),
            false => (words, names(&projects)),
        })
    }
}

impl Elsewhere {
    /// `here` is the judgement of the open project, whose report would become `after`.
    pub(super) fn of(draft: &Draft, after: &Report, reach: &Reach, here: &Judgement) -> Self {
        let places = Places::new(draft, after, reach);
        let renames = Renames::between(&draft.report, after);
        // That a change for all projects shows in all of them needs no saying. It does if it began in one.
        let spills = reach.is_global && reach.is_in_a_project();
        let checks_all = spills || (reach.is_global && reach.concerns_guards());
        let groups = places.groups(checks_all);
        let usual = checks_all.then(|| places.reports(None));

        let [mut crashes, mut cautions, mut notes] = <[Findings; 3]>::default();
        let mut judge =
            |[before, after]: &[Report; 2], projects, is_usual, is_model_meant, is_listed: bool| {
                let judgement = Judgement::of(before, after, &renames, is_model_meant);
                // Where Fermi was not set up it did not start before either, and a first key must not be refused.
                let findings = if before.startup == Startup::Setup { &mut notes } else { &mut crashes };
                let stops = judgement.crash.is_some() && before.startup != Startup::Setup;
                findings.add(judgement.crash, projects, is_usual);
                cautions.add(judgement.cautions, projects, is_usual);
                if is_listed {
                    notes.add(between(before, after).iter().map(results::planned), projects, is_usual);
                }
                stops
            };
        let picks_for_all = draft.picks_model && !spills;
        let mut stops_a_bystander = false;
        if let Some(usual) = &usual {
            let stops_all = judge(usual, &groups.plain[..], true, picks_for_all, spills);
            for projects in &groups.alike {
                let reports = places.reports(Some(&projects[0].path));
                let stops =
                    judge(&reports, &projects[..], false, picks_for_all && follows(&reports, usual), spills);
                stops_a_bystander |= stops && !stops_all;
            }
        }
        for projects in &groups.written {
            judge(&places.reports(Some(&projects[0].path)), &projects[..], false, draft.picks_model, true);
        }

        let placed =
            |(effect, projects): (Text, Text)| text!("effect.in", projects = projects, effect = effect);
        let crashes = crashes.named(here.crash.as_slice());
        let unknown = groups.unknown_stores.iter().filter(|_| reach.concerns_guards());
        let unknown = unknown.map(|store| text!("effect.unknown_project", name = store));
        let usual = usual.map(|[before, after]| between(&before, &after));
        // With no project open, what differs in most folders is the result itself.
        let results =
            usual.iter().flatten().filter(|_| draft.layout().project.is_none()).map(results::planned);
        let said: Vec<Text> = here.crash.iter().cloned().chain(results).collect();
        Self {
            crashes: crashes
                .map(|(cause, projects)| text!("effect.breaks_in", projects = projects, cause = cause))
                .collect(),
            stops_a_bystander,
            cautions: cautions.named(&here.cautions).map(placed).chain(unknown).collect(),
            notes: results::at_most(MOST_NOTES, notes.named(&said).map(placed).collect()),
            usual,
        }
    }
}
