//! A finished draft, with its consequences.

pub(crate) mod guards;

use std::collections::HashSet;
use std::path::PathBuf;

use base::digest::digest;
use base::secrets::Redactor;
use base::{Result, Text, bail, text};
use fermi::problem::Severity;
use fermi::report::Startup;
use fermi::settings::words;
use fermi::{Layer, Report, capabilities};
use files::step::net;
use files::{Step, is_named};
use indexmap::IndexSet;

use crate::Draft;
use crate::portable::{self, Unportable};
use guards::{Exposure, exposures};

/// A finished draft, with what the guards make of it.
pub struct Plan {
    pub summary: Text,
    pub steps: Vec<Step>,
    /// What the steps change, outside the trash.
    pub files: Vec<PathBuf>,
    /// The projects whose own files are among them.
    pub projects: Vec<PathBuf>,
    /// Reasons to ask first.
    pub cautions: Vec<Text>,
    pub notes: Vec<Text>,
    /// What will not work for others who get the project. It asks first too.
    pub unportable: Vec<Unportable>,
    /// A caution that only a person may wave through.
    pub needs_a_person: Option<Text>,
    pub works_in: Option<Layer>,
    pub undoes: Option<String>,
    /// Knows the secrets of before and of after.
    pub redactor: Redactor,
}

impl Plan {
    /// The first write to the files of a project that is not among `agreed` asks, since others will get it.
    pub fn new(draft: Draft, summary: Text, agreed: impl Fn(&PathBuf) -> bool) -> Result<Self> {
        let (before, after) = (draft.report.clone(), draft.resolve());
        let redactor = draft.redactor.joined(&after.redactor);
        let steps = if net(draft.steps()).is_empty() { Vec::new() } else { draft.steps().to_vec() };
        let paths: IndexSet<_> =
            steps.iter().flat_map(Step::paths).filter(|path| !draft.is_in_trash(path)).collect();
        let projects: IndexSet<_> = paths.iter().filter_map(|path| draft.project_of(path)).collect();
        let projects: Vec<PathBuf> = projects.into_iter().map(PathBuf::from).collect();

        let ways_out = draft.ways_out().into_iter().filter(|_| !steps.is_empty());
        let mut grave: Vec<Text> = ways_out
            .map(|(file, target)| text!("effect.leaves_project", file = file, target = target))
            .collect();
        for exposure in exposures(&draft) {
            match exposure {
                Exposure::Refused(file) => bail!("error.secret_in_project", file = file),
                Exposure::Asked(caution) => grave.push(caution),
            }
        }
        let breaks =
            after.obstacle().filter(|_| after.startup == Startup::Crash && before.startup != Startup::Crash);
        let breaks = breaks.map(|problem| text!("effect.breaks", cause = problem.message));
        // Undo must be able to give back a broken state.
        let needs_a_person = grave.first().or(breaks.as_ref().filter(|_| draft.undoes.is_none())).cloned();

        let (mut cautions, mut notes) = (draft.cautions.clone(), draft.notes.clone());
        cautions.extend(grave.into_iter().chain(breaks));
        cautions.extend(capabilities::gained(&before, &after).into_iter().map(|capability| capability.words));
        match (before.startup, after.startup) {
            (Startup::Ready, Startup::Setup) => cautions.push(text!("effect.needs_setup")),
            (Startup::Setup | Startup::Crash, Startup::Ready) => notes.push(text!("effect.ready")),
            (Startup::Ready, Startup::Ready) if !draft.picks_model => {
                cautions.extend(other_model(&before, &after))
            }
            _ => {}
        }
        let shared = projects.iter().filter(|project| !agreed(project));
        cautions.extend(shared.map(|project| text!("effect.shares", folder = project)));
        notes.extend(new_problems(&before, &after));

        let shown = |texts: Vec<Text>| texts.iter().map(|text| redactor.message(text)).collect();
        Ok(Self {
            summary: redactor.message(&summary),
            files: paths.into_iter().map(PathBuf::from).collect(),
            projects,
            cautions: shown(cautions),
            notes: shown(notes),
            unportable: portable::check(&draft, &after),
            needs_a_person,
            works_in: draft.works_in,
            undoes: draft.undoes,
            redactor,
            steps,
        })
    }

    /// Stands for the cautions and the files, so that a yes covers only what the user saw.
    pub fn question(&self) -> String {
        let files: Vec<_> = self.files.iter().map(|file| file.to_string_lossy()).collect();
        digest(serde_json::json!([self.cautions, self.unportable, files]).to_string().as_bytes())
    }

    /// Fermi rereads permission rules at each check, and all else only when it starts.
    pub(crate) fn needs_restart(&self) -> bool {
        self.files.iter().any(|file| !is_named(file, "permissions.json"))
    }
}

fn new_problems(before: &Report, after: &Report) -> Vec<Text> {
    let known: HashSet<&str> = before.problems.iter().map(|problem| problem.id.as_str()).collect();
    let new = after.problems.iter().filter(|problem| !known.contains(problem.id.as_str()));
    let worth_saying = new.filter(|problem| problem.severity != Severity::Note && !problem.stops_fermi);
    worth_saying.take(3).map(|problem| problem.message.clone()).collect()
}

fn other_model(before: &Report, after: &Report) -> Option<Text> {
    let (old, new) = (before.in_use.model.as_ref()?, after.in_use.model.as_ref()?);
    let level = words::level(after.in_use.level_sent());
    (old.name != new.name || before.in_use.level_sent() != after.in_use.level_sent())
        .then(|| text!("effect.model", model = new.label, level = level))
}
