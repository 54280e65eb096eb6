//! A finished draft, with its consequences.

mod elsewhere;
pub(crate) mod guards;
mod judgement;
mod lost_secrets;
mod places;
mod reach;
mod results;
mod unused;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use base::digest::digest;
use base::secrets::Redactor;
use base::{Result, Text, bail, text};
use fermi::capabilities::Renames;
use fermi::differences::between;
use fermi::problem::Severity;
use fermi::projects;
use fermi::report::Startup;
use fermi::{Layer, Report};
use files::step::net;
use files::{Disk, Step, is_named};
use indexmap::IndexSet;

use crate::Draft;
use crate::portable::{self, Unportable};
use elsewhere::Elsewhere;
use guards::{Exposure, exposures};
use judgement::Judgement;
use reach::Reach;
use results::Results;

/// A finished draft, with what the guards make of it.
pub struct Plan {
    pub summary: Text,
    pub results: Results,
    pub steps: Vec<Step>,
    /// The disk as the steps would leave it.
    pub disk: Arc<Disk>,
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
        let reach = Reach::of(&draft);
        let here = Judgement::of(&before, &after, &Renames::between(&before, &after), draft.picks_model);
        let elsewhere = if steps.is_empty() {
            Elsewhere::default()
        } else {
            Elsewhere::of(&draft, &after, &reach, &here)
        };
        let breaks = here.crash.map(|cause| text!("effect.breaks", cause = cause));
        let breaks: Vec<Text> = breaks.into_iter().chain(elsewhere.crashes).collect();
        // Undo must be able to give back a broken state, but another project may have come to need the change.
        let may_break = draft.undoes.is_some() && !elsewhere.stops_a_bystander;
        let needs_a_person = grave.first().or(breaks.first().filter(|_| !may_break)).cloned();

        let (mut cautions, mut notes) = (draft.cautions.clone(), draft.notes.clone());
        cautions.extend([grave, breaks, here.cautions, elsewhere.cautions].concat());
        if matches!(before.startup, Startup::Setup | Startup::Crash) && after.startup == Startup::Ready {
            notes.push(text!("effect.ready"));
        }
        let shared = projects.iter().filter(|project| !agreed(project));
        cautions.extend(shared.map(|project| text!("effect.shares", folder = project)));
        notes.extend(lost_secrets::notes(&draft, &after));
        notes.extend(unused::additions(&before, &after));
        notes.extend(new_problems(&before, &after));
        notes.extend(elsewhere.notes);

        let open = projects::open(draft.layout(), &draft.opened).map(|project| project.name);
        let differences = if steps.is_empty() { Vec::new() } else { between(&before, &after) };
        let is_here =
            reach.is_global || draft.layout().project.as_deref().is_some_and(|open| reach.writes_to(open));
        let is_complete = is_here && !reach.is_beyond_comparing && before.startup == after.startup;
        let usual =
            elsewhere.usual.unwrap_or_else(|| if reach.is_global { differences.clone() } else { Vec::new() });
        let results = Results::new(differences, open.as_deref(), &usual, is_complete).redacted(&redactor);

        let shown = |texts: Vec<Text>| texts.iter().map(|text| redactor.message(text)).collect();
        Ok(Self {
            summary: redactor.message(&summary),
            results,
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
            disk: after.snapshot.disk.clone(),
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

/// Whether the draft, which resolves to `after`, would stop Fermi in a project that is not open.
pub(crate) fn breaks_elsewhere(draft: &Draft, after: &Report) -> bool {
    let unsaid = Judgement { crash: None, cautions: Vec::new() };
    !Elsewhere::of(draft, after, &Reach::of(draft), &unsaid).crashes.is_empty()
}

fn new_problems(before: &Report, after: &Report) -> Vec<Text> {
    let known: HashSet<&str> = before.problems.iter().map(|problem| problem.id.as_str()).collect();
    let new = after.problems.iter().filter(|problem| !known.contains(problem.id.as_str()));
    let worth_saying = new.filter(|problem| problem.severity != Severity::Note && !problem.stops_fermi);
    worth_saying.take(3).map(|problem| problem.message.clone()).collect()
}
