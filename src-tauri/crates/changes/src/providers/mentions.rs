//! What names a provider's models, in All projects and in every known project.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::{Result, Text, text};
use fermi::agents::{self, Agents};
use fermi::projects::{self, Project};
use fermi::providers::Model;
use fermi::report::Readers;
use fermi::settings::Settings;
use fermi::{Layer, Layout, Report, Snapshot, models};
use files::Disk;
use files::jsonc::{entries, plain};
use serde_json::Value;

use crate::references::edit_in;
use crate::reports::report_in;
use crate::{Draft, selection};

const ENTRY_SETTINGS: [&str; 2] = ["model_tiers", "agent_models"];
const PROJECTS_NAMED: usize = 12;

/// An agent or a setting that names a model.
pub(super) struct Mention {
    /// As `provider:key`.
    pub model: String,
    spot: Spot,
    file: PathBuf,
    /// The project whose file it is, if that is not the open one.
    elsewhere: Option<Project>,
}

enum Spot {
    /// By its name.
    Agent(String),
    DefaultModel,
    /// A tier or a pin.
    Entry {
        setting: &'static str,
        name: String,
        level: Option<String>,
    },
}

/// The mentions that follow a change of the provider. Shared settings do not: others may still have the model.
#[derive(Default)]
pub(super) struct Mentions {
    pub agents: Vec<Mention>,
    pub settings: Vec<Mention>,
}

pub(super) fn belongs_to(model_name: &str, id: &str) -> bool {
    model_name.split_once(':').is_some_and(|(provider, _)| provider == id)
}

/// Each model that a settings file names, and where.
fn named_in(file: &Value) -> Vec<(String, Spot)> {
    let mut named = vec![(plain(&file["default_model"]).trim().to_owned(), Spot::DefaultModel)];
    for setting in ENTRY_SETTINGS {
        for (name, entry) in entries(&file[setting]) {
            let model = format!("{}:{}", plain(&entry["provider"]), models::entry_key(entry));
            let level = entry["thinking_level"].as_str().map(str::to_owned);
            named.push((model, Spot::Entry { setting, name: name.clone(), level }));
        }
    }
    named
}

/// The disk after the steps so far, in a view of its own, so that the window does not come to watch every project.
fn separate_view(draft: &Draft) -> Snapshot {
    Snapshot { disk: Arc::new(Disk::default()).with(draft.steps()), ..draft.report.snapshot.clone() }
}

/// The known projects, the open one among them, whose own files name a model that `is_meant`.
fn projects_naming(draft: &Draft, disk: &Disk, is_meant: impl Fn(&str) -> bool) -> Vec<Project> {
    let own = draft.layout();
    let open = own.project.clone().map(|project| (project, 0));
    let mut projects = projects::known(own, &draft.opened.iter().cloned().chain(open).collect::<Vec<_>>());
    projects.retain(|Project { path, .. }| {
        let settings = Settings::read(disk, &Layout { project: Some(path.clone()), ..own.clone() });
        let files = settings.files.iter().filter(|(layer, _)| *layer != Layer::Global);
        let in_settings = files.flat_map(|(_, file)| named_in(&file.value)).map(|(model, _)| model);
        let roots = [path.join(".fermi").join(agents::ROOT), path.join(agents::ROOT)];
        let in_agents = roots.iter().flat_map(|root| Agents::models_in(disk, root));
        in_settings.chain(in_agents).any(|model| is_meant(&model))
    });
    projects
}

impl Mentions {
    /// Of the models that are meant, by their `provider:key`.
    pub(super) fn of(draft: &Draft, is_meant: impl Fn(&str) -> bool) -> Self {
        let mut mentions = Self::default();
        mentions.add(&draft.report, None);
        let view = separate_view(draft);
        for project in projects_naming(draft, &view.disk, &is_meant) {
            if draft.layout().project.as_ref() != Some(&project.path) {
                mentions.add(&report_in(&view, Some(&project.path), Readers::default()), Some(&project));
            }
        }
        mentions.agents.retain(|mention| is_meant(&mention.model));
        mentions.settings.retain(|mention| is_meant(&mention.model));
        mentions
    }

    /// The files of All projects are taken from the open report alone.
    fn add(&mut self, report: &Report, elsewhere: Option<&Project>) {
        let is_wanted = |layer| layer != Layer::Bundled && (layer != Layer::Global || elsewhere.is_none());
        let mention = |model, spot, file: &Path| Mention {
            model,
            spot,
            file: file.to_owned(),
            elsewhere: elsewhere.cloned(),
        };
        for agent in report.agents.all.iter().filter(|agent| is_wanted(agent.layer)) {
            let model = agent.details.agent.model.clone();
            self.agents.push(mention(model, Spot::Agent(agent.name.clone()), agent.file.as_path()));
        }
        for (layer, file) in &report.settings.files {
            if is_wanted(*layer) && *layer != Layer::Project {
                let named = named_in(&file.value).into_iter();
                self.settings.extend(named.map(|(model, spot)| mention(model, spot, &file.path)));
            }
        }
    }
}

impl Mention {
    /// Has it name `heir`, or else nothing. In a project that is not open, a failure becomes a question.
    pub(super) fn repoint(&self, draft: &mut Draft, heir: Option<&Model>) -> Result<()> {
        let Some(project) = &self.elsewhere else { return self.write(draft, heir) };
        edit_in(draft, Some(&project.path), &self.file, |draft| self.write(draft, heir));
        Ok(())
    }

    fn write(&self, draft: &mut Draft, heir: Option<&Model>) -> Result<()> {
        let (keys, value) = match &self.spot {
            Spot::Agent(name) => return self.write_agent(draft, name, heir),
            Spot::DefaultModel => (vec!["default_model"], heir.map(|heir| heir.name.clone().into())),
            Spot::Entry { setting, name, level } => {
                (vec![*setting, name], heir.map(|heir| models::entry_for(heir, level.as_deref())))
            }
        };
        let Some((heir, value)) = heir.zip(value) else { return draft.remove_json(&self.file, &keys) };
        selection::make_listed(draft, &heir.name)?;
        draft.set_json(&self.file, &keys, value)
    }

    fn write_agent(&self, draft: &mut Draft, name: &str, heir: Option<&Model>) -> Result<()> {
        draft.set_yaml(&self.file, "model", heir.map(|heir| heir.name.clone().into()).as_ref())?;
        match heir {
            Some(heir) => {
                draft.notes.push(self.placed(text!("effect.agent_follows", name = name, model = heir.label)))
            }
            None => draft.cautions.push(self.placed(text!("effect.agent_unpinned", name = name))),
        }
        Ok(())
    }

    fn placed(&self, effect: Text) -> Text {
        match &self.elsewhere {
            Some(project) => text!("effect.in", projects = project.name, effect = effect),
            None => effect,
        }
    }
}

/// Says which projects still name a model that `is_meant`, after the steps so far.
pub(super) fn name_projects(draft: &mut Draft, is_meant: impl Fn(&str) -> bool) {
    let projects = projects_naming(draft, &separate_view(draft).disk, is_meant);
    for project in projects.iter().take(PROJECTS_NAMED) {
        draft.cautions.push(text!("effect.project_refers", folder = project.path));
    }
    if projects.len() > PROJECTS_NAMED {
        draft.cautions.push(text!("effect.more_projects", count = projects.len() - PROJECTS_NAMED));
    }
}
