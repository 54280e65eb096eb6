//! Answers that need only the report and our own files.

use serde::Serialize;
use ts_rs::TS;

use super::App;
use crate::agents::change::{AgentForm, knowledge};
use crate::agents::template::PACKS;
use crate::agents::{AgentDetails, Prompt};
use crate::env::Variable;
use crate::history::{loss, undo};
use crate::hooks::form::HookForm;
use crate::layered::{Found, Standing};
use crate::layout::FileRef;
use crate::mcp::form::ServerForm;
use crate::mcp::import::convert::Candidate;
use crate::mcp::import::{self, Answered, Pick};
use crate::projects::{Project, matrix};
use crate::providers::{Provider, directory, key};
use crate::report::Launch;
use crate::settings::compare::{self, Row};
use crate::skills::Skill;
use crate::{Consent, Layer, Outcome, Report, Result, Snapshot, Text, installed, repair, secrets};

#[derive(Serialize, TS)]
pub struct ProvidersView {
    pub providers: Vec<Provider>,
    pub variables: Vec<Variable>,
}

#[derive(Serialize, TS)]
pub struct Comparison {
    pub rows: Vec<Row>,
    /// The command that starts Fermi with the trial flags.
    pub command: String,
    /// The agents that a trial templates folder adds.
    pub launch_agents: Vec<String>,
    pub launch_obstacle: Option<Text>,
}

#[derive(Serialize, TS)]
pub struct AgentsView {
    pub agents: Vec<Found<AgentDetails>>,
    pub prompts: Vec<Prompt>,
    pub packs: Vec<(&'static str, &'static [&'static str])>,
    pub servers: Vec<String>,
}

#[derive(Serialize, TS)]
pub struct AgentView {
    pub form: AgentForm,
    pub knowledge: Vec<FileRef>,
}

#[derive(Serialize, TS)]
pub struct ServerView {
    pub form: ServerForm,
    /// What it runs or connects to. For an entry that only switches a server off, that server's.
    pub target: String,
    /// Fermi reads the place where it stands.
    pub is_read: bool,
}

#[derive(Serialize, TS)]
pub struct HookView {
    pub form: HookForm,
    pub command_line: String,
}

#[derive(Serialize, TS)]
pub struct PastedKey {
    pub suggests: Option<&'static str>,
    pub ending: Option<String>,
}

impl PastedKey {
    pub fn examine(pasted: &str) -> Result<Self> {
        let key = key::clean(pasted)?;
        Ok(Self { suggests: directory::suggested_by(&key), ending: secrets::ending(&key) })
    }
}

impl App {
    pub(super) fn providers(&self) -> ProvidersView {
        let report = self.report();
        let mut providers = report.providers.all.clone();
        for endpoint in providers.iter_mut().filter_map(|provider| provider.endpoint.as_mut()) {
            endpoint.base_url = report.redactor.text(&endpoint.base_url);
        }
        ProvidersView { providers, variables: report.variables.in_file() }
    }

    pub(super) fn servers(&self) -> Vec<Found<ServerView>> {
        let (report, mut targets) = (self.report(), std::collections::HashMap::new());
        let view = |found: &crate::mcp::FoundServer| {
            let (server, target) =
                (&found.details.server, targets.entry(found.name.clone()).or_insert(String::new()));
            if !server.target().is_empty() {
                *target = server.shown_target(&report.redactor);
            }
            let form = ServerForm::of(server, &report.redactor);
            found.with(ServerView { form, target: target.clone(), is_read: found.details.is_read })
        };
        report.servers.all.iter().map(view).collect()
    }

    pub(super) fn hooks(&self) -> Vec<Found<HookView>> {
        let report = self.report();
        let view = |hook: &crate::hooks::Hook| HookView {
            form: HookForm::of(hook, &report.redactor),
            command_line: hook.shown_command(&report.redactor),
        };
        report.hooks.all.iter().map(|found| found.with(view(&found.details.hook))).collect()
    }

    /// Keeps candidates here, where their secrets stay, for the window to pick by id.
    pub(super) fn offer<'a>(&self, candidates: impl IntoIterator<Item = &'a Candidate>) {
        self.candidates
            .lock()
            .extend(candidates.into_iter().map(|candidate| (candidate.id.clone(), candidate.clone())));
    }

    pub(super) fn answered(&self, pick: &Pick) -> Result<Answered> {
        self.candidates.lock().get(&pick.id).ok_or_else(|| error!("error.item_gone"))?.answered(pick)
    }

    pub(super) fn import_servers(&self, picks: &[Pick], layer: Layer, consent: &Consent) -> Result<Outcome> {
        let picks: Vec<Answered> = picks.iter().map(|pick| self.answered(pick)).collect::<Result<_>>()?;
        self.change(consent, |draft| import::plan(draft, layer, &picks))
    }

    pub(super) fn comparison(&self, budget: Option<u8>, templates: Option<String>) -> Result<Comparison> {
        let mut report = self.report();
        let launch = Launch {
            budget: budget.map(|budget| budget.clamp(1, 100)),
            templates: templates.map(|id| self.picked(&id)).transpose()?,
        };
        let command = installed::launch_command(&report.snapshot.layout, &launch);
        let is_trial = launch.budget.is_some() || launch.templates.is_some();
        if is_trial {
            report = Report::resolve(Snapshot { launch, ..report.snapshot.clone() }).into();
        }
        let added = report
            .agents
            .all
            .iter()
            .filter(|agent| agent.layer == Layer::Launch && agent.standing == Standing::Loaded);
        Ok(Comparison {
            rows: compare::rows(&report, false),
            command,
            launch_agents: added.map(|agent| agent.name.clone()).collect(),
            launch_obstacle: report.obstacle().filter(|_| is_trial).map(|problem| problem.message.clone()),
        })
    }

    /// The skills, each on or off as it is with `layer` on top.
    pub(super) fn skills(&self, layer: Layer) -> Vec<Found<Skill>> {
        let report = self.report();
        let list = report.settings.up_to(layer).value("disabled_skills");
        let off: std::collections::HashSet<String> =
            crate::files::jsonc::strings(&list).into_iter().collect();
        let mut skills = report.skills.all.clone();
        for skill in
            skills.iter_mut().filter(|skill| matches!(skill.standing, Standing::Loaded | Standing::Off))
        {
            let is_off = off.contains(&skill.name);
            if is_off != (skill.standing == Standing::Off) {
                skill.why = Some(text!(if is_off { "found.on_here" } else { "found.off_here" }));
            }
            skill.standing = if is_off { Standing::Off } else { Standing::Loaded };
        }
        skills
    }

    pub(super) fn agents(&self) -> AgentsView {
        let report = self.report();
        let servers = report.servers.active().map(|found| found.name.clone()).collect();
        AgentsView {
            agents: report.agents.all.clone(),
            prompts: report.agents.prompts.clone(),
            packs: PACKS.into(),
            servers,
        }
    }

    pub(super) fn agent(&self, id: &str) -> Result<AgentView> {
        let report = self.report();
        Ok(AgentView { form: AgentForm::of(&report, id)?, knowledge: knowledge(&report, id)? })
    }

    pub(super) fn undo(&self, id: &str, consent: &Consent) -> Result<Outcome> {
        let history = &self.config.history;
        self.change(consent, |draft| undo::undo(draft, history, &history.entry(id)?))
    }

    pub(super) fn repair(&self, id: &str, consent: &Consent) -> Result<Outcome> {
        let history = &self.config.history;
        self.change(consent, |draft| {
            let report = draft.report.clone();
            let problem = report.problems.iter().find(|problem| problem.id == id).cloned();
            let problem = problem.or_else(|| loss::problem(history, &report).filter(|loss| loss.id == id));
            repair::one(draft, history, &problem.ok_or_else(|| error!("error.problem_gone"))?)
        })
    }

    pub(super) fn repair_all(&self, consent: &Consent) -> Result<Outcome> {
        let dismissed = self.preferences.lock().dismissed.clone();
        self.change(consent, |draft| repair::all(draft, &dismissed))
    }

    pub(super) fn dismiss(&self, id: String, dismissed: bool) -> Result<()> {
        self.prefer(|preferences| {
            preferences.dismissed.retain(|other| *other != id);
            preferences.dismissed.extend(dismissed.then_some(id));
        })
    }

    pub(super) fn copy_overrides(
        &self,
        from: &str,
        keys: &[String],
        to: &[String],
        layer: Layer,
        consent: &Consent,
    ) -> Result<Outcome> {
        let (sources, mut targets): (Vec<Project>, Vec<Project>) =
            self.projects().into_iter().partition(|project| project.id == from);
        targets.retain(|project| to.contains(&project.id));
        let source = sources.first().ok_or_else(|| error!("error.item_gone"))?;
        self.change(consent, |draft| matrix::copy(draft, source, keys, &targets, layer))
    }
}
