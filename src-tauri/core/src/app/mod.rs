//! The window's side of the core: everything that it may ask, with no Tauri in it.

pub mod calls;
pub mod frame;
mod jobs;
pub mod preferences;
mod unsaved;
mod views;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::sync::watch;
use ts_rs::TS;

use crate::env::Shell;
use crate::env::shell::ShellState;
use crate::files::Draft;
use crate::history::History;
use crate::layout::FileRef;
use crate::net::{Net, Proxies};
use crate::projects::{self, Project};
use crate::skills::install::SkillOffer;
use crate::{Config, Consent, Layout, Outcome, Report, Result, Snapshot, Text};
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
    Dropped {
        file: FileRef,
        is_folder: bool,
    },
    Progress {
        id: u32,
        #[ts(as = "crate::net::Progress")]
        step: Value,
    },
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
    pub config: Mutex<Config>,
    pub preferences: Mutex<Preferences>,
    /// The report that the window last drew.
    shown: Mutex<Weak<Report>>,
    rigging: Rigging,
    net: Mutex<Option<Net>>,
    shell_is_known: watch::Sender<bool>,
    /// Paths that the user picked or dropped, by the id that the window has for them.
    picked: Mutex<HashMap<String, PathBuf>>,
    skill_offers: Mutex<Arc<Vec<SkillOffer>>>,
    signing_in: tokio::sync::Mutex<()>,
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
        let layout = match project {
            Some(_) => Layout::new(home, project)?,
            None => Layout::new(home, preferences.project.as_deref()).or_else(|_| Layout::new(home, None))?,
        };
        if project.is_some() {
            preferences.remember(layout.project.as_deref());
            drop(preferences.save(data));
        }
        Ok(Self {
            shell_is_known: watch::Sender::new(shell.state != ShellState::Checking),
            config: Mutex::new(Config::open(layout, shell, data)),
            preferences: Mutex::new(preferences),
            shown: Mutex::default(),
            rigging,
            net: Mutex::default(),
            picked: Mutex::default(),
            skill_offers: Mutex::default(),
            signing_in: Default::default(),
        })
    }

    pub fn report(&self) -> Arc<Report> {
        self.config.lock().report.clone()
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
            let mut config = self.config.lock();
            let snapshot = Snapshot { shell, ..config.report.snapshot.clone() };
            config.show(snapshot);
            self.shell_is_known.send_replace(true);
        }
    }

    /// Catches up with the disk, and says whether the window has anything new to show.
    pub fn catch_up(&self) -> bool {
        let mut config = self.config.lock();
        config.refresh();
        config.notice_outside_changes() || !self.shown.lock().ptr_eq(&Arc::downgrade(&config.report))
    }

    fn change(&self, consent: &Consent, change: impl Fn(&mut Draft) -> Result<Text>) -> Result<Outcome> {
        self.change_with_history(consent, |draft, _| change(draft))
    }

    /// Leaves the report current, for the window to ask for next.
    fn change_with_history(
        &self,
        consent: &Consent,
        change: impl Fn(&mut Draft, &History) -> Result<Text>,
    ) -> Result<Outcome> {
        let mut config = self.config.lock();
        let outcome = config.apply_with_history(consent, change)?;
        if outcome.entry.is_some() {
            config.refresh();
        }
        Ok(outcome)
    }

    pub fn open_project(&self, folder: Option<&Path>) -> Result<()> {
        let mut config = self.config.lock();
        let old = &config.report.snapshot;
        let snapshot = Snapshot::new(Layout::new(&old.layout.home, folder)?, old.shell.clone());
        config.show(snapshot);
        let project = config.report.snapshot.layout.project.clone();
        drop(config);
        // Failing to remember the project is no reason not to show it.
        drop(self.prefer(|preferences| preferences.remember(project.as_deref())));
        Ok(())
    }

    fn prefer(&self, change: impl FnOnce(&mut Preferences)) -> Result<()> {
        let data = self.config.lock().data.clone();
        let mut preferences = self.preferences.lock();
        change(&mut preferences);
        preferences.save(&data)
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

    /// Something on its way to the window, with its secrets masked.
    pub fn masked(&self, shown: &impl Serialize) -> Value {
        let mut value = serde_json::to_value(shown).unwrap_or_default();
        self.config.lock().mask.value(&mut value);
        value
    }
}
