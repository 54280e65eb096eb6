//! The window's side of the core: everything that it may ask, with no Tauri in it.

pub mod calls;
pub mod frame;
mod jobs;
mod opening;
pub mod preferences;
mod unsaved;
mod views;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use ts_rs::TS;

use crate::draft::Draft;
use crate::env::Shell;
use crate::env::shell::ShellState;
use crate::layout::FileRef;
use crate::log::OrLog;
use crate::mcp::import::convert::Candidate;
use crate::net::{Net, Progress, Proxies};
use crate::projects::{self, Project};
use crate::skills::install::SkillOffer;
use crate::{Config, Consent, Layout, Outcome, Report, Result, Snapshot, Text};
use opening::Opening;
use preferences::Preferences;

#[derive(Clone, Copy, PartialEq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Pickable {
    Folder,
    Zip,
    File,
}

/// What the window is told without having asked.
#[derive(Clone, Serialize, TS)]
#[serde(tag = "notice", rename_all = "snake_case")]
pub enum Notice {
    Changed,
    Dropped { file: FileRef, is_folder: bool },
    Progress { id: u32, step: Progress },
}

/// What only the desktop can do.
pub trait Desktop: Send + Sync {
    fn open_address(&self, url: &str) -> Result<()>;
    fn show_in_folder(&self, path: &Path) -> Result<()>;
    /// Blocks until the user has chosen.
    fn pick(&self, what: Pickable) -> Option<PathBuf>;
    fn copy(&self, text: &str) -> Result<()>;
}

/// Settings that only tests change.
#[derive(Clone, Default)]
pub struct Rigging {
    /// A loopback server that stands in for every service.
    pub detour: Option<String>,
    /// A shorter wait for what takes a minute or more to give up.
    pub patience: Option<Duration>,
}

pub struct App {
    pub config: Config,
    pub preferences: Mutex<Preferences>,
    /// The report that the window last drew.
    shown: Mutex<Weak<Report>>,
    /// The remembered project, if it was left closed because it kept the last run from opening.
    skipped_project: Option<PathBuf>,
    rigging: Rigging,
    net: Mutex<Option<Net>>,
    shell_is_known: watch::Sender<bool>,
    /// Paths that the user picked or dropped, by the id that the window has for them.
    picked: Mutex<HashMap<String, PathBuf>>,
    skill_offers: Mutex<Arc<Vec<SkillOffer>>>,
    /// Servers that the window was offered, by their ids.
    candidates: Mutex<HashMap<String, Candidate>>,
    signing_in: tokio::sync::Mutex<()>,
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
    /// Opens on `project`, or else on the one that was open last, if it is still there.
    pub fn open(
        home: &Path,
        data: &Path,
        shell: Shell,
        project: Option<&Path>,
        rigging: Rigging,
    ) -> Result<Self> {
        let mut preferences = Preferences::load(data);
        let opening = Opening::in_folder(data);
        let skipped_project =
            preferences.project.clone().filter(|_| project.is_none() && opening.has_failed());
        let remembered = preferences.project.as_deref().filter(|_| skipped_project.is_none());
        let layout = match project {
            Some(_) => layout_of(home, project)?,
            None => Layout::new(home, remembered).or_else(|_| Layout::new(home, None))?,
        };
        if layout.project.is_some() {
            opening.begin();
        }
        if project.is_some() || skipped_project.is_some() {
            preferences.change(data, |own| own.remember(layout.project.as_deref())).or_log();
        }
        Ok(Self {
            shell_is_known: watch::Sender::new(shell.state != ShellState::Checking),
            config: Config::open(layout, shell, data),
            skipped_project,
            candidates: Mutex::default(),
            preferences: Mutex::new(preferences),
            shown: Mutex::default(),
            rigging,
            net: Mutex::default(),
            picked: Mutex::default(),
            skill_offers: Mutex::default(),
            signing_in: Default::default(),
        })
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

    /// The report, once the login shell has had its say.
    async fn settled(&self) -> Arc<Report> {
        drop(self.shell_is_known.subscribe().wait_for(|known| *known).await);
        self.report()
    }

    async fn net(&self) -> Result<Net> {
        let proxies = Proxies::of(&self.settled().await.variables);
        let mut shared = self.net.lock();
        match shared.as_ref().filter(|net| net.proxies == proxies) {
            Some(net) => Ok(net.clone()),
            None => Ok(shared.insert(Net::new(proxies, self.rigging.detour.clone())?).clone()),
        }
    }

    pub async fn ask_login_shell(&self) {
        let Snapshot { shell, layout, .. } = self.report().snapshot.clone();
        if shell.state == ShellState::Checking {
            let shell = Arc::new(shell.after_login(&layout.home).await);
            self.config.update(|old| Some(Snapshot { shell: shell.clone(), ..old.clone() }));
            self.shell_is_known.send_replace(true);
        }
    }

    /// Catches up with the disk, and says whether the window has anything new to show.
    pub fn catch_up(&self) -> bool {
        let report = self.config.refresh();
        self.config.notice_outside_changes() || !self.shown.lock().ptr_eq(&Arc::downgrade(&report))
    }

    /// Leaves the report current, for the window to ask for next.
    fn change(&self, consent: &Consent, change: impl Fn(&mut Draft) -> Result<Text>) -> Result<Outcome> {
        let shared_projects = self.preferences.lock().shared_projects.clone();
        let consent = Consent { shared_projects, ..consent.clone() };
        let outcome = self.config.apply(&consent, change)?;
        if outcome.entry.is_some() {
            let agreed: Vec<_> =
                outcome.projects.iter().filter(|own| !consent.shared_projects.contains(own)).collect();
            if !agreed.is_empty() {
                self.prefer(|preferences| preferences.shared_projects.extend(agreed.into_iter().cloned()))
                    .or_log();
            }
            self.config.refresh();
        }
        Ok(outcome)
    }

    pub fn open_project(&self, folder: Option<&Path>) -> Result<()> {
        let layout = layout_of(&self.report().snapshot.layout.home, folder)?;
        self.config.update(|old| Some(Snapshot::new(layout.clone(), old.shell.clone())));
        // Failing to remember the project is no reason not to show it.
        self.prefer(|preferences| preferences.remember(layout.project.as_deref())).or_log();
        Ok(())
    }

    fn prefer(&self, change: impl FnOnce(&mut Preferences)) -> Result<()> {
        self.preferences.lock().change(&self.config.data, change)
    }

    fn projects(&self) -> Vec<Project> {
        let layout = self.report().snapshot.layout.clone();
        projects::known(&layout, &self.preferences.lock().opened)
    }

    /// Gives the window an id for a path that the user picked or dropped.
    pub fn admit(&self, path: &Path) -> FileRef {
        let file = FileRef::new(path);
        self.picked.lock().insert(file.id.clone(), path.to_owned());
        file
    }

    fn picked(&self, id: &str) -> Result<PathBuf> {
        let picked = self.picked.lock().get(id).cloned();
        let known = || Some(self.projects().into_iter().find(|project| project.id == id)?.path);
        picked.or_else(known).ok_or_else(|| error!("error.unknown_file"))
    }
}
