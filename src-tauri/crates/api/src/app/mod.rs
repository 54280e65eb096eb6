//! What lasts from one call to the next. No reader waits on a lock while files are read or a service is asked.

mod checks;
mod compared;
pub(crate) mod offers;
mod opening;
pub(crate) mod preferences;
pub(crate) mod profiles;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::Duration;

use base::log::OrLog;
use base::{Language, Result, Text, bail, error};
use changes::{Config, Consent, Draft, Outcome};
use fermi::projects::{self, Project};
use fermi::{FileRef, Layout, Report, Shell, ShellState, Snapshot};
use parking_lot::Mutex;
use services::net::Net;
use tokio::sync::{Semaphore, watch};

use checks::CheckFile;
use compared::Compared;
use offers::Offers;
use opening::Opening;
use preferences::PreferenceFile;
use profiles::Profiles;

/// The user's home folder, and the one for our own data.
#[derive(Clone)]
pub struct Folders {
    pub home: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    pub fn of_user() -> Result<Self> {
        // From `HOME`, or `USERPROFILE` on Windows, as Fermi finds it.
        let home = std::env::home_dir().ok_or_else(|| error!("error.no_home"))?;
        let data = base::platform::OS.local_data(&home, |name| std::env::var_os(name).map(PathBuf::from));
        Ok(Self { home, data: data.join("fermi-settings") })
    }
}

/// Settings that only tests change.
#[derive(Clone, Default)]
pub struct TestOverrides {
    /// A loopback server that stands in for every service.
    pub detour: Option<String>,
    /// A shorter wait for what takes a minute or more to give up.
    pub patience: Option<Duration>,
    /// The key that the stand-in registry is signed with, as base64 of its SPKI form.
    pub registry_key: Option<String>,
}

impl TestOverrides {
    /// Only a debug build can be pointed at stand-in services.
    pub fn of_process() -> Self {
        let variable = |name| std::env::var(name).ok().filter(|_| cfg!(debug_assertions));
        let milliseconds = variable("FERMI_SETTINGS_PATIENCE_MS").and_then(|text| text.parse().ok());
        Self {
            detour: variable("FERMI_SETTINGS_DETOUR"),
            registry_key: variable("FERMI_SETTINGS_REGISTRY_KEY"),
            patience: milliseconds.map(Duration::from_millis),
        }
    }
}

/// One run of the window, or of a command.
pub struct App {
    pub config: Config,
    pub(crate) preferences: PreferenceFile,
    pub(crate) checks: CheckFile,
    pub(crate) compared: Compared,
    pub(crate) offers: Offers,
    pub(crate) overrides: TestOverrides,
    /// The remembered project, if it was left closed because it kept the last run from opening.
    pub(crate) skipped_project: Option<PathBuf>,
    /// Has one permit, since a sign-in listens on a fixed port.
    pub(crate) signing_in: Semaphore,
    /// The report that the window last drew.
    shown: Mutex<Weak<Report>>,
    net: Mutex<Option<Net>>,
    shell_is_known: watch::Sender<bool>,
}

/// Refuses a project whose path is not Unicode, which no reply, history entry or preference could name.
fn layout_of(home: &Path, project: Option<&Path>) -> Result<Layout> {
    let layout = Layout::new(home, project)?;
    match layout.project.as_deref().filter(|project| project.to_str().is_none()) {
        Some(project) => bail!("error.bad_name", name = project),
        None => Ok(layout),
    }
}

impl App {
    fn new(layout: Layout, data: &Path, shell: Shell, preferences: PreferenceFile) -> Self {
        Self {
            shell_is_known: watch::Sender::new(shell.state != ShellState::Checking),
            config: Config::open(layout, shell, data),
            preferences,
            checks: CheckFile::in_folder(data),
            compared: Compared::default(),
            offers: Offers::default(),
            overrides: TestOverrides::of_process(),
            skipped_project: None,
            signing_in: Semaphore::new(1),
            shown: Mutex::default(),
            net: Mutex::default(),
        }
    }

    /// Opens on exactly `project`, and does not remember it.
    pub fn for_command(
        Folders { home, data }: &Folders,
        shell: Shell,
        project: Option<&Path>,
    ) -> Result<Self> {
        let app = Self::new(Layout::new(home, project)?, data, shell, PreferenceFile::open(data));
        Ok(Self { overrides: TestOverrides::of_process(), ..app })
    }

    /// Opens on `project`, or else on the one that was open last, if it is still there.
    pub fn for_window(
        Folders { home, data }: &Folders,
        shell: Shell,
        project: Option<&Path>,
        overrides: TestOverrides,
    ) -> Result<Self> {
        let (preferences, opening) = (PreferenceFile::open(data), Opening::in_folder(data));
        let last = preferences.get().project.clone();
        let (remembered, skipped_project) =
            if project.is_none() && opening.has_failed() { (None, last) } else { (last, None) };
        let layout = match project {
            Some(_) => layout_of(home, project)?,
            None => Layout::new(home, remembered.as_deref()).or_else(|_| Layout::new(home, None))?,
        };
        if layout.project.is_some() {
            opening.begin();
        }
        if project.is_some() || skipped_project.is_some() {
            preferences.change(|own| own.remember(layout.project.as_deref())).or_log();
        }
        Ok(Self { skipped_project, overrides, ..Self::new(layout, data, shell, preferences) })
    }

    /// Says that the window has drawn its project, or that it was closed on purpose.
    pub fn has_opened(&self) {
        Opening::in_folder(&self.config.data).finish();
    }

    /// What can wait until the window has been drawn.
    pub fn tidy_up(&self) {
        self.config.upgrade_history().and_then(|()| self.config.drop_old_history()).or_log();
    }

    pub fn report(&self) -> Arc<Report> {
        self.config.report()
    }

    pub fn language(&self) -> Language {
        self.preferences.get().language()
    }

    /// The report, noted as the one that the window draws.
    pub(crate) fn report_for_showing(&self) -> Arc<Report> {
        let report = self.report();
        *self.shown.lock() = Arc::downgrade(&report);
        report
    }

    /// The report, once the login shell has had its say.
    pub(crate) async fn settled_report(&self) -> Arc<Report> {
        drop(self.shell_is_known.subscribe().wait_for(|known| *known).await);
        self.report()
    }

    pub(crate) fn take_shell(&self, shell: Shell) {
        let shell = Arc::new(shell);
        self.config.update(|old| Some(Snapshot { shell: shell.clone(), ..old.clone() }));
        self.shell_is_known.send_replace(true);
    }

    /// The one HTTP client, made anew when the user's proxy changes.
    pub(crate) async fn net(&self) -> Result<Net> {
        let proxies = services::proxy::in_force(&*self.settled_report().await).await;
        if let Some(net) = self.net.lock().clone().filter(|net| net.proxies == proxies) {
            return Ok(net);
        }
        let net = Net::new(proxies, self.overrides.detour.clone())?;
        *self.net.lock() = Some(net.clone());
        Ok(net)
    }

    /// Catches up with the disk, and says whether the window has anything new to show.
    pub fn catch_up(&self) -> bool {
        let report = self.config.refresh();
        self.config.notice_outside_changes() || !self.shown.lock().ptr_eq(&Arc::downgrade(&report))
    }

    /// Makes a change. With a person there, it remembers their yes to a project's files.
    pub(crate) fn change(
        &self,
        consent: Consent,
        change: impl Fn(&mut Draft) -> Result<Text>,
    ) -> Result<Outcome> {
        let preferences = self.preferences.get();
        let consent = Consent {
            shared_projects: preferences.shared_projects.clone(),
            opened: preferences.opened.clone(),
            ..consent
        };
        let before = self.report();
        let mut outcome = self.config.apply(&consent, change)?;
        if outcome.entry.is_some() {
            outcome.notes.extend(Profiles::follow(&self.config.data, &outcome.renames, &before));
        }
        if outcome.entry.is_some() && !consent.unattended {
            let mut agreed = outcome.projects.clone();
            agreed.retain(|project| !consent.shared_projects.contains(project));
            if !agreed.is_empty() {
                self.preferences.change(|own| own.shared_projects.extend(agreed)).or_log();
            }
        }
        Ok(outcome)
    }

    /// Shows that project, or none, and remembers it for the next run.
    pub fn open_project(&self, folder: Option<&Path>) -> Result<()> {
        let layout = layout_of(&self.report().snapshot.layout.home, folder)?;
        self.config.update(|old| Some(old.moved_to(layout.clone())));
        // Failing to remember the project is no reason not to show it.
        self.preferences.change(|own| own.remember(layout.project.as_deref())).or_log();
        Ok(())
    }

    pub(crate) fn projects(&self) -> Vec<Project> {
        projects::known(&self.report().snapshot.layout, &self.preferences.get().opened)
    }

    /// Gives the caller an id for a path that the user picked, dropped or typed.
    pub fn admit(&self, path: &Path) -> FileRef {
        let file = FileRef::new(path);
        self.offers.paths.keep(&file.id, path.to_owned());
        file
    }

    /// The path that was admitted under `id`, or the known project that has it.
    pub(crate) fn picked(&self, id: &str) -> Result<PathBuf> {
        let known = || Some(self.projects().into_iter().find(|project| project.id == id)?.path);
        self.offers.paths.get(id).or_else(known).ok_or_else(|| error!("error.unknown_file"))
    }
}
