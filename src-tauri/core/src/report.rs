//! What Fermi would do if it started now.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use crate::agents::Agents;
use crate::env::shell::ShellState;
use crate::env::{Shell, Variables};
use crate::files::Disk;
use crate::hooks::Hooks;
use crate::installed::Installed;
use crate::mcp::Servers;
use crate::models::Start;
use crate::permissions::Rules;
use crate::problem::{Area, Problem, Problems};
use crate::providers::Providers;
use crate::settings::Settings;
use crate::skills::Skills;
use crate::{Layout, memory};

/// Flags for one launch of Fermi, which are never saved.
#[derive(Clone, Default)]
pub struct Launch {
    pub budget: Option<u8>,
    pub templates: Option<PathBuf>,
}

/// Everything that decides what Fermi does.
#[derive(Clone)]
pub struct Snapshot {
    pub layout: Layout,
    pub shell: Arc<Shell>,
    pub disk: Arc<Disk>,
    pub launch: Launch,
}

impl Snapshot {
    pub fn new(layout: Layout, shell: Arc<Shell>) -> Self {
        Self { layout, shell, disk: Arc::default(), launch: Launch::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Startup {
    Ready,
    /// Fermi opens its set-up wizard.
    Setup,
    Crash,
    /// It depends on the login shell, which has not answered yet.
    Checking,
}

pub struct Report {
    pub snapshot: Snapshot,
    pub startup: Startup,
    pub settings: Settings,
    pub variables: Variables,
    pub installed: Option<Installed>,
    pub providers: Providers,
    pub start: Start,
    pub servers: Servers,
    pub skills: Skills,
    pub hooks: Hooks,
    pub agents: Agents,
    pub rules: Rules,
    /// Gravest first.
    pub problems: Vec<Problem>,
}

impl Report {
    pub fn resolve(snapshot: Snapshot) -> Self {
        let mut found = Problems::new(Area::General);
        let settings = Settings::load(&snapshot, &mut found);
        let variables = Variables::load(&snapshot, found.of(Area::Providers));
        let installed = Installed::find(&snapshot, &variables);
        let bundle = installed.as_ref().map(|installed| installed.folder.as_path());
        let providers = Providers::load(&snapshot, &settings, &variables, found.of(Area::Providers));
        let agents = Agents::load(&snapshot, bundle, &providers, found.of(Area::Agents));
        let start = Start::load(&snapshot, &settings, &providers, &agents, found.of(Area::Models));
        let servers = Servers::load(&snapshot, &settings, &variables, found.of(Area::Mcp));
        let skills = Skills::load(&snapshot, bundle, &settings, found.of(Area::Skills));
        let hooks = Hooks::load(&snapshot, &variables, found.of(Area::Hooks));
        let rules = Rules::load(&snapshot, &settings, found.of(Area::Permissions));
        memory::check(&snapshot, found.of(Area::Memory));

        let mut problems = found.found;
        let would_crash = problems.iter().any(|problem| problem.stops_fermi);
        if snapshot.shell.state == ShellState::Checking {
            problems.retain(|problem| !problem.needs_shell);
        }
        let startup = match problems.iter().any(|problem| problem.stops_fermi) {
            _ if !providers.any_configured => Startup::Setup,
            true => Startup::Crash,
            false if would_crash => Startup::Checking,
            false => Startup::Ready,
        };
        problems.sort_by_key(|problem| (!problem.stops_fermi, problem.severity));
        let mut ids = HashSet::new();
        for problem in &mut problems {
            problem.identify();
            while !ids.insert(problem.id.clone()) {
                problem.id = crate::layout::digest(problem.id.as_bytes());
            }
        }
        Self {
            snapshot,
            startup,
            settings,
            variables,
            installed,
            providers,
            start,
            servers,
            skills,
            hooks,
            agents,
            rules,
            problems,
        }
    }

    /// The first reason that Fermi would not start.
    pub fn obstacle(&self) -> Option<&Problem> {
        self.problems.first().filter(|problem| problem.stops_fermi)
    }

    /// The values that must never be shown, wherever they turn up.
    pub fn secrets(&self) -> impl Iterator<Item = &str> {
        let stored = self.variables.file.assignments();
        // Addresses and paths are hidden in `.env`, but must stay readable in the settings that repeat them.
        let stored = stored.filter(|(name, value)| {
            crate::secrets::is_secret(name, value) || !value.contains(['/', '\\', ',', '.'])
        });
        let keys = self.providers.all.iter().filter_map(|provider| provider.secret.as_deref());
        stored.map(|(_, value)| value).chain(keys).chain(self.providers.logins.secrets())
    }
}
