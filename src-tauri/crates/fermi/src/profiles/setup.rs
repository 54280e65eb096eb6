//! What Fermi does in one place, as far as a profile can set it.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use files::Disk;
use files::jsonc::{entries, strings};
use indexmap::IndexMap;

use crate::found::{Found, Standing};
use crate::mcp::LOADED;
use crate::mcp::server::Server;
use crate::models::ModelInUse;
use crate::namesakes::Entry;
use crate::problem::{Area, Problems};
use crate::report::Readers;
use crate::settings::{PermissionMode, Settings};
use crate::variables::Variables;
use crate::{Layer, Layout, Report, Snapshot, agents, skills};

/// Whether each server or skill of a place is on, by name.
pub type States = IndexMap<String, bool>;

/// What Fermi does in one place.
#[derive(Debug, PartialEq)]
pub struct Setup {
    pub model: Option<String>,
    pub level: String,
    /// Those that can be chosen for the model.
    pub levels: Vec<String>,
    pub mode: PermissionMode,
    pub servers: Arc<States>,
    pub skills: Arc<States>,
}

fn states<T: Entry>(all: &[Found<T>]) -> Arc<States> {
    let read = || all.iter().filter(|found| found.details.is_read() && found.standing != Standing::Skipped);
    let on: HashSet<&String> =
        read().filter(|found| found.standing == Standing::Loaded).map(|found| &found.name).collect();
    let defined = read().filter(|found| !T::is_marker(found));
    Arc::new(defined.map(|found| (found.name.clone(), on.contains(&found.name))).collect())
}

impl Setup {
    pub fn of(report: &Report) -> Self {
        Self::new(&report.in_use, &report.settings, states(&report.servers.all), states(&report.skills.all))
    }

    fn new(in_use: &ModelInUse, settings: &Settings, servers: Arc<States>, skills: Arc<States>) -> Self {
        let adjustable = in_use.model.as_ref().filter(|_| !in_use.always_thinks);
        Self {
            model: in_use.model.as_ref().map(|model| model.name.clone()),
            level: in_use.level_sent().to_owned(),
            levels: adjustable.map(|model| model.levels.clone()).unwrap_or_default(),
            mode: settings.permission_mode(),
            servers,
            skills,
        }
    }
}

/// The setups of many projects. Each is the usual one with the project's own files laid over it, since a report
/// of each would go through every skill and server again.
pub struct Setups<'a> {
    report: &'a Report,
    /// With no project.
    pub usual: Setup,
}

impl<'a> Setups<'a> {
    /// `report` is that of no project.
    pub fn new(report: &'a Report) -> Self {
        Self { report, usual: Setup::of(report) }
    }

    pub fn in_project(&self, disk: &Arc<Disk>, project: &Path) -> Setup {
        let Report { snapshot, in_use, providers, agents, .. } = self.report;
        let layout = Layout { project: Some(project.to_owned()), link: None, ..snapshot.layout.clone() };
        let there = Snapshot { layout, disk: disk.clone(), ..snapshot.clone() };
        let settings = Settings::read(disk, &there.layout);
        if self.has_keys_or_agents(&there) {
            return self.beside(&Report::resolve_with(there, Readers::default()));
        }
        self.laid_over(&there, &settings, &ModelInUse::of(&settings, &in_use.selection, providers, agents))
    }

    /// A project's own key or main agent can change which model Fermi starts with.
    fn has_keys_or_agents(&self, there: &Snapshot) -> bool {
        let Snapshot { disk, layout, .. } = there;
        let names = disk.list(layout.working_folder()).unwrap_or_default();
        let has_key = || {
            let providers = &self.report.providers.all;
            let is_key = |name: &String| providers.iter().any(|own| own.variable.as_ref() == Some(name));
            let variables = Variables::load(there, &mut Problems::new(Area::Providers));
            variables.of_project().any(|(name, _)| is_key(name))
        };
        names.iter().any(|name| name == agents::ROOT)
            || layout.root(Layer::Project).is_ok_and(|root| disk.exists(&root.join(agents::ROOT)))
            || (names.iter().any(|name| name.starts_with(".env")) && has_key())
    }

    /// The setup of a `report` that need not have read servers and skills.
    pub fn beside(&self, report: &Report) -> Setup {
        self.laid_over(&report.snapshot, &report.settings, &report.in_use)
    }

    fn laid_over(&self, there: &Snapshot, settings: &Settings, in_use: &ModelInUse) -> Setup {
        Setup::new(in_use, settings, self.servers(settings), self.skills(there, settings))
    }

    fn servers(&self, settings: &Settings) -> Arc<States> {
        let mut states = self.usual.servers.clone();
        let own = settings.files.iter().filter(|(layer, _)| *layer != Layer::Global);
        for (name, _) in own.flat_map(|(_, file)| entries(&file.value[LOADED])) {
            let written = settings.files.iter().filter_map(|(_, file)| file.value[LOADED].get(name));
            let namesakes: Vec<Server> = written.map(Server::read).collect();
            if !namesakes.iter().all(Server::only_switches_off) {
                let on = namesakes.last().is_some_and(|top| !top.disabled);
                Arc::make_mut(&mut states).insert(name.clone(), on);
            }
        }
        states
    }

    fn skills(&self, there: &Snapshot, settings: &Settings) -> Arc<States> {
        const OFF: &str = "disabled_skills";
        let own = skills::names_in_project(there);
        if own.is_empty() && settings.raw_of(OFF).is_none_or(|(layer, _)| layer == Layer::Global) {
            return self.usual.skills.clone();
        }
        let off: HashSet<String> = strings(&settings.value(OFF)).into_iter().collect();
        let names = self.usual.skills.keys().chain(&own);
        Arc::new(names.map(|name| (name.clone(), !off.contains(name))).collect())
    }
}
