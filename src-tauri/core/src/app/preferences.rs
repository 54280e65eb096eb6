//! The app's own choices. A damaged file only means the defaults.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::files::commit::write_own;
use crate::files::{MEGABYTE, read_limited};
use crate::{Language, Result};

const VERSION: u32 = 1;
const FILE_NAME: &str = "preferences.json";
const FOLDERS_KEPT: usize = 50;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    Light,
    Dark,
}

/// Where there is no choice, the system's applies.
#[derive(Clone, Copy, Default, Serialize, Deserialize, TS)]
pub struct Appearance {
    pub language: Option<Language>,
    pub theme: Option<Theme>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    version: u32,
    pub appearance: Appearance,
    /// The project that was open last.
    pub project: Option<PathBuf>,
    /// Folders opened here, newest first, with the time in Unix milliseconds.
    pub opened: Vec<(PathBuf, u64)>,
    /// Ids of warnings that the user does not want to see.
    pub dismissed: Vec<String>,
}

impl Preferences {
    pub fn load(data: &Path) -> Self {
        let stored = read_limited(&data.join(FILE_NAME), MEGABYTE)
            .ok()
            .and_then(|bytes| serde_json::from_slice::<Self>(&bytes).ok());
        stored
            .filter(|stored| stored.version == VERSION)
            .unwrap_or(Self { version: VERSION, ..Self::default() })
    }

    pub fn save(&self, data: &Path) -> Result<()> {
        let path = data.join(FILE_NAME);
        write_own(
            &path,
            &serde_json::to_vec_pretty(self).map_err(|cause| crate::Error::io(&path, &cause.into()))?,
        )
    }

    pub fn language(&self) -> Language {
        self.appearance.language.unwrap_or_else(Language::of_system)
    }

    pub fn remember(&mut self, project: Option<&Path>) {
        self.project = project.map(Path::to_owned);
        if let Some(project) = project {
            self.opened.retain(|(opened, _)| opened != project);
            self.opened.insert(0, (project.to_owned(), crate::history::now()));
            self.opened.truncate(FOLDERS_KEPT);
        }
    }
}

/// The folder for our preferences and history.
pub fn data_folder() -> Result<PathBuf> {
    Ok(dirs::data_local_dir().ok_or_else(|| error!("error.no_home"))?.join("fermi-settings"))
}

pub fn home_folder() -> Result<PathBuf> {
    dirs::home_dir().ok_or_else(|| error!("error.no_home"))
}
