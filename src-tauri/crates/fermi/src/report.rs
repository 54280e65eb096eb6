//! What Fermi would do if it started now.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use base::digest::digest;
use base::secrets::{self, Redactor, Secret, TextKind};
use base::text;
use files::Kind;
use serde::Serialize;
use ts_rs::TS;

use crate::Layout;
use crate::agents::Agents;
use crate::hooks::Hooks;
use crate::installed::Installed;
use crate::mcp::Servers;
use crate::models::ModelInUse;
use crate::permissions::Rules;
use crate::problem::{Area, Problem, Problems};
use crate::providers::Providers;
use crate::settings::Settings;
use crate::skills::Skills;
use crate::variables::Variables;
use crate::{ShellState, Snapshot, linked_project, memory, proxy};

/// What happens when Fermi is started with these files.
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

/// What Fermi will use, where each part comes from, and what is wrong.
pub struct Report {
    pub snapshot: Snapshot,
    pub startup: Startup,
    pub settings: Settings,
    pub variables: Variables,
    pub installed: Option<Installed>,
    pub providers: Providers,
    pub in_use: ModelInUse,
    pub servers: Servers,
    pub skills: Arc<Skills>,
    pub hooks: Hooks,
    pub agents: Agents,
    pub rules: Arc<Rules>,
    /// Gravest first.
    pub problems: Vec<Problem>,
    /// Those that the login shell may yet make go away.
    pub(crate) doubts: Vec<Problem>,
    /// Knows the user's keys, tokens and secret variables.
    pub redactor: Arc<Redactor>,
}

/// Which of the readers that may have thousands of items to read are run.
#[derive(Clone, Copy, Default)]
pub struct Readers {
    pub servers: bool,
    pub skills: bool,
    pub hooks: bool,
    pub rules: bool,
    /// The search for secrets written in settings. It only gives warnings, and costs most of reading them.
    pub secrets: bool,
}

impl Readers {
    pub const ALL: Self = Self { servers: true, skills: true, hooks: true, rules: true, secrets: true };
}

fn read_if<T: Default>(is_wanted: bool, read: impl FnOnce() -> T) -> T {
    if is_wanted { read() } else { T::default() }
}

impl Report {
    /// Runs every reader.
    pub fn resolve(snapshot: Snapshot) -> Self {
        Self::resolve_with(snapshot, Readers::ALL)
    }

    /// What the other readers would find is left empty, so this compares only with a report made the same way.
    pub fn resolve_with(snapshot: Snapshot, readers: Readers) -> Self {
        let mut found = Problems::new(Area::General);
        found.seeks_secrets = readers.secrets;
        let settings = Settings::load(&snapshot, &mut found);
        let variables = Variables::load(&snapshot, found.of(Area::Providers));
        proxy::problems::check(&snapshot, &variables, found.of(Area::Providers));
        let installed = Installed::find(&snapshot, &variables);
        let bundle = installed.as_ref().map(|installed| installed.folder.as_path());
        let providers = Providers::load(&snapshot, &settings, &variables, found.of(Area::Providers));
        let agents = Agents::load(&snapshot, bundle, &providers, found.of(Area::Agents));
        let in_use = ModelInUse::load(&snapshot, &settings, &providers, &agents, found.of(Area::Models));
        let servers =
            read_if(readers.servers, || Servers::load(&snapshot, &settings, &variables, found.of(Area::Mcp)));
        let skills =
            read_if(readers.skills, || Skills::load(&snapshot, bundle, &settings, found.of(Area::Skills)));
        let hooks = read_if(readers.hooks, || {
            Hooks::load(&snapshot, &variables, installed.is_some(), found.of(Area::Hooks))
        });
        let rules = read_if(readers.rules, || Rules::load(&snapshot, &settings, found.of(Area::Permissions)));
        memory::check(&snapshot, found.of(Area::Memory));

        check_project_folder(&snapshot, found.of(Area::General));
        linked_project::check(&snapshot, &mut found);

        let mut problems = found.finish();
        let would_crash = problems.iter().any(|problem| problem.stops_fermi);
        let is_checking = snapshot.shell.state == ShellState::Checking;
        let mut doubts: Vec<_> =
            problems.extract_if(.., |problem| is_checking && problem.needs_shell).collect();
        let startup = match problems.iter().any(|problem| problem.stops_fermi) {
            _ if !providers.any_configured => Startup::Setup,
            true => Startup::Crash,
            false if would_crash => Startup::Checking,
            false => Startup::Ready,
        };
        problems.sort_by_key(|problem| (!problem.stops_fermi, problem.severity));
        let redactor = Arc::new(redactor_for(&variables, &providers));
        prepare_for_showing(&mut problems, &snapshot, &redactor);
        prepare_for_showing(&mut doubts, &snapshot, &redactor);
        Self {
            snapshot,
            startup,
            settings,
            variables,
            installed,
            providers,
            in_use,
            servers,
            skills,
            hooks,
            agents,
            rules,
            problems,
            doubts,
            redactor,
        }
    }

    /// What Fermi would do in another project, or in none, with the same files and shell.
    pub fn elsewhere(&self, project: Option<&Path>) -> Self {
        let layout = Layout { project: project.map(Into::into), link: None, ..self.snapshot.layout.clone() };
        Self::resolve(Snapshot { layout, ..self.snapshot.clone() })
    }

    /// Whether the servers of the two surely start alike, so that nobody need compare them.
    pub(crate) fn has_the_servers_of(&self, other: &Self) -> bool {
        self.servers.loads_the_same(&other.servers) && self.variables.has_the_same(&other.variables)
    }

    /// The first reason that Fermi would not start.
    pub fn obstacle(&self) -> Option<&Problem> {
        self.problems.first().filter(|problem| problem.stops_fermi)
    }
}

fn check_project_folder(Snapshot { disk, layout, .. }: &Snapshot, problems: &mut Problems) {
    if let Some(project) = layout.project.as_ref().filter(|project| !disk.is_folder(project)) {
        problems.warn(project, text!("problem.project_gone"));
    }
    // Each file under it would only seem to be missing.
    for (_, root) in layout.places(|layer| layout.root(layer)) {
        if disk.kind(&root) == Kind::Dangling {
            problems.check_text(disk, &root);
        }
    }
}

/// Ordinary variables, such as `NODE_ENV=production`, are not secrets and must stay readable elsewhere.
fn redactor_for(variables: &Variables, providers: &Providers) -> Redactor {
    let keys =
        providers.all.iter().flat_map(|provider| [&provider.secret, &provider.misplaced_key]).flatten();
    let stored = variables.file.assignments().filter(|(name, value)| secrets::is_secret(name, value));
    // Of an address with a password in it, only the password is.
    let parts = stored.flat_map(|(name, value)| match secrets::find(value, TextKind::Configuration) {
        parts if parts.is_empty() || secrets::is_secret_name(name) => vec![value],
        parts => parts.into_iter().map(|part| &value[part.range]).collect(),
    });
    Redactor::default().with(keys.map(Secret::expose).chain(providers.logins.secrets()).chain(parts))
}

/// Gives each problem its id, and takes out of it what must not be seen or done unasked.
fn prepare_for_showing(problems: &mut [Problem], snapshot: &Snapshot, redactor: &Redactor) {
    // Of problems that say the same, each takes its id from the one before.
    let mut latest: HashMap<String, String> = HashMap::new();
    for problem in problems {
        problem.identify();
        let id = latest.entry(problem.id.clone()).and_modify(|id| *id = digest(id.as_bytes()));
        problem.id = id.or_insert_with(|| problem.id.clone()).clone();
        problem.message = redactor.message(&problem.message);
        problem.owner = problem.owner.as_ref().map(|owner| redactor.message(owner));
        if let Some(repair) = &mut problem.repair {
            repair.label = redactor.message(&repair.label);
            let path = problem.file.as_path();
            let is_link_alone = snapshot.disk.kind(path) == Kind::Dangling;
            repair.certain &=
                snapshot.way_out(path.parent().filter(|_| is_link_alone).unwrap_or(path)).is_none();
        }
    }
}
