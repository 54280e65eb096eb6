//! Where applying a profile falls short, read off the result.

use base::{Text, message, text};
use fermi::Report;
use fermi::profiles::{Fit, Part, Profile, Setup};
use fermi::projects::Project;
use indexmap::{IndexMap, IndexSet};

use crate::Draft;
use crate::projects::names;

/// Each remark with the projects that it is about, which are none for All projects.
type Remarks<'a> = IndexMap<Text, Vec<&'a Project>>;

pub(super) struct Shortfall<'a> {
    profile: &'a Profile,
    /// With no project, after the change.
    usual: &'a Report,
    /// Shared files were left alone, even where they win.
    spares_shared: bool,
    /// What keeps a place from matching.
    unmet: Remarks<'a>,
    /// What a place does not have at all.
    lacking: Remarks<'a>,
    /// What some place has that the profile does not name.
    unlisted: IndexSet<String>,
}

impl<'a> Shortfall<'a> {
    pub(super) fn new(profile: &'a Profile, usual: &'a Report, spares_shared: bool) -> Self {
        let (unmet, lacking, unlisted) = Default::default();
        Self { profile, usual, spares_shared, unmet, lacking, unlisted }
    }

    pub(super) fn skip(&mut self, project: &'a Project, cause: Text) {
        self.unmet.entry(text!("profiles.passed_over", cause = cause)).or_default().push(project);
    }

    /// Takes in what Fermi will do in a project, or in none.
    pub(super) fn add(&mut self, project: Option<&'a Project>, setup: &Setup) {
        let (profile, providers) = (self.profile, &self.usual.providers);
        let (mut differing, mut lacking) = (Vec::new(), Vec::new());
        for (part, fit) in profile.fits(setup, providers) {
            match fit {
                Fit::Same => {}
                Fit::Differs => differing.push(part),
                Fit::Lacking => lacking.push(part),
            }
        }
        let unusable = profile.model_name(providers).filter(|_| profile.usable_model(providers).is_none());
        if let Some(model) = unusable.filter(|_| differing.contains(&Part::Model)) {
            differing.retain(|part| !matches!(part, Part::Model | Part::Level(_)));
            let words = text!("profiles.model_unusable", model = providers.label_of(model));
            self.unmet.entry(words).or_default();
        }
        if let Some(parts) = Part::list(&differing) {
            let key = if self.spares_shared {
                message!("profiles.outranked")
            } else {
                message!("profiles.unchanged")
            };
            self.unmet.entry(text!(key, parts = parts)).or_default().extend(project);
        }
        if let Some(parts) = Part::list(&lacking) {
            self.lacking.entry(parts).or_default().extend(project);
        }
        self.unlisted.extend(profile.unlisted(setup).map(str::to_owned));
    }

    /// Tells the user, and asks first if only a part is done. True if nothing differs any more.
    pub(super) fn say(self, draft: &mut Draft) -> bool {
        let is_whole = self.unmet.is_empty();
        let unmet = self.unmet.into_iter().map(|(words, projects)| match projects.is_empty() {
            true => words,
            false => text!("effect.in", projects = names(&projects), effect = words),
        });
        if draft.steps().is_empty() {
            // There is no question to put it in, and the notes say only what still differs.
            draft.notes = unmet.collect();
            return is_whole;
        }
        draft.cautions.extend(unmet);
        draft.notes.extend(self.lacking.into_iter().map(|(parts, projects)| {
            let place = if projects.is_empty() { text!("layer.global") } else { names(&projects) };
            text!("profiles.lacking_in", place = place, parts = parts)
        }));
        let unlisted: Vec<Part> = self.unlisted.iter().map(|name| Part::Item(name)).collect();
        draft.notes.extend(Part::list(&unlisted).map(|parts| text!("profiles.unlisted", parts = parts)));
        is_whole
    }
}
