//! What a handler needs from whoever calls it: the window, the command line or a test.

use std::path::{Path, PathBuf};

use base::address::web_address;
use base::{Result, bail, error};
use fermi::FileRef;
use serde::{Deserialize, Serialize};
use services::progress::{Progress, Reporter};
use ts_rs::TS;

use crate::App;

/// The first argument of every handler.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub app: &'a App,
    pub desktop: &'a dyn Desktop,
    pub progress: Reporter<'a>,
}

impl<'a> Context<'a> {
    /// For a caller with no desktop, and nobody to tell of progress.
    pub fn headless(app: &'a App) -> Self {
        Self { app, desktop: &NoDesktop, progress: &|_| {} }
    }

    /// Only `http` and `https` addresses open.
    pub(crate) fn open_in_browser(self, url: &str) -> Result<()> {
        self.desktop.open_address(web_address(url).ok_or_else(|| error!("error.bad_url"))?.as_str())
    }
}

/// What a file dialog lets the user choose.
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
    /// The same for a file to write, with `name` suggested. The dialog asks before one is replaced.
    fn pick_new(&self, name: &str) -> Option<PathBuf>;
    fn copy(&self, text: &str) -> Result<()>;
}

/// Refuses all that needs a desktop.
pub struct NoDesktop;

impl Desktop for NoDesktop {
    fn open_address(&self, url: &str) -> Result<()> {
        bail!("error.cannot_open", name = url)
    }

    fn show_in_folder(&self, path: &Path) -> Result<()> {
        bail!("error.cannot_open", name = path)
    }

    fn pick(&self, _: Pickable) -> Option<PathBuf> {
        None
    }

    fn pick_new(&self, _: &str) -> Option<PathBuf> {
        None
    }

    fn copy(&self, _: &str) -> Result<()> {
        bail!("error.cannot_copy")
    }
}
