//! Where applying a profile falls short, read off the result.

use base::{Text, text};
use fermi::Report;
use fermi::profiles::{Fit, Part, Profile, Setup};
use fermi::projects::Project;
use indexmap::IndexMap;

use crate::Draft;
use crate::projects::names;

/// Each remark with the projects that it is about, which are none for All projects.
type Remarks<'a> = IndexMap<Text, Vec<&'a Project>>;

pub(super) struct Shortfall<'a> {
    profile: &'a Profile,
    /// With no project, after the change.
    usual: &'a Report,
    /// What keeps a place from matching.
    unmet: Remarks<'a>,
    /// What is merely worth knowing.
    asides: Remarks<'a>,
}

impl<'a> Shortfall<'a> {
    pub(super) fn new(profile: &'a Profile, usual: &'a Report) -> Self {
        Self { profile, usual, unmet: Remarks::new(), asides: Remarks::new() }
    }

    pub(super) fn skip(&mut self, project: &'a Project, cause: Text) {
        self.unmet.entry(text!("profiles.passed_over", cause = cause)).or_default().push(project);
    }

    /// Takes in what Fermi will do in a project, or in none.
    pub(super) fn add(&mut self, project: Option<&'a Project>, setup: &Setup) {
        let (profile, providers) = (self.profile, &self.usual.providers);
        let with = |wanted: Fit| -> Vec<Part> {
            profile.fits(setup, providers).filter(|(_, fit)| *fit == wanted).map(|(part, _)| part).collect()
        };
        let mut differing = with(Fit::Differs);
        let unusable = profile.model_name(providers).filter(|_| profile.usable_model(providers).is_none());
        if let Some(model) = unusable.filter(|_| differing.contains(&Part::Model)) {
            differing.retain(|part| !matches!(part, Part::Model | Part::Level));
            self.unmet
                .entry(text!("profiles.model_unusable", model = providers.label_of(model)))
                .or_default();
        }
        let remark = |remarks: &mut Remarks<'a>, parts: Vec<Part>, words: &dyn Fn(Text) -> Text| {
            if !parts.is_empty() {
                remarks.entry(words(Part::list(&parts))).or_default().extend(project);
            }
        };
        remark(&mut self.unmet, differing, &|parts| match project {
            Some(_) => text!("profiles.outranked", parts = parts),
            None => text!("profiles.unchanged", parts = parts),
        });
        remark(&mut self.asides, with(Fit::Lacking), &|parts| text!("profiles.lacking", parts = parts));
        remark(&mut self.asides, profile.unlisted(setup), &|parts| text!("profiles.unlisted", parts = parts));
    }

    /// Tells the user, and asks first if only a part is done. True if every place matches.
    pub(super) fn say(self, draft: &mut Draft) -> bool {
        let placed = |(words, projects): (Text, Vec<&Project>)| match projects.is_empty() {
            true => words,
            false => text!("effect.in", projects = names(&projects), effect = words),
        };
        let is_whole = self.unmet.is_empty();
        if draft.steps().is_empty() {
            // There is no question to put it in, and the notes say only what still differs.
            draft.notes = self.unmet.into_iter().map(placed).collect();
        } else {
            draft.cautions.extend(self.unmet.into_iter().map(placed));
            draft.notes.extend(self.asides.into_iter().map(placed));
        }
        is_whole
    }
}
