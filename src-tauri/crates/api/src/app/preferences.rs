//! The app's own choices. What it cannot read in their file means the default, and stays in the file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::{Language, Result, bail, clock};
use files::commit::write_own;
use files::merge::Merger;
use files::{MEGABYTE, read_limited};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

const VERSION: u64 = 1;
const FILE_NAME: &str = "preferences.json";
const FOLDERS_KEPT: usize = 50;

/// The window's colours, where the user does not follow the system.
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
    /// Raw keys, paths and command lines are shown.
    #[serde(default)]
    pub details: bool,
}

/// What the app remembers between runs. None of it is Fermi's.
#[derive(Clone, Default, Serialize)]
pub struct Preferences {
    pub appearance: Appearance,
    /// The project that was open last.
    pub project: Option<PathBuf>,
    /// Folders opened here, newest first, with the time in Unix milliseconds.
    pub opened: Vec<(PathBuf, u64)>,
    /// Ids of warnings that the user does not want to see.
    pub dismissed: Vec<String>,
    /// Projects whose own files the user has agreed to change.
    pub shared_projects: Vec<PathBuf>,
    /// The offer of another tool's setup was taken or declined.
    pub has_moved_in: bool,
    /// A newer version wrote the file, so this one never does.
    #[serde(skip)]
    pub is_newer: bool,
}

impl Preferences {
    pub fn file(data: &Path) -> PathBuf {
        data.join(FILE_NAME)
    }

    fn stored(data: &Path) -> Value {
        let bytes = read_limited(&Self::file(data), MEGABYTE).unwrap_or_default();
        serde_json::from_slice(&bytes).ok().filter(Value::is_object).unwrap_or_else(|| json!({}))
    }

    pub fn load(data: &Path) -> Self {
        fn read<T: serde::de::DeserializeOwned + Default>(value: &Value) -> T {
            T::deserialize(value).unwrap_or_default()
        }
        let stored = Self::stored(data);
        let appearance = &stored["appearance"];
        Self {
            appearance: Appearance {
                language: read(&appearance["language"]),
                theme: read(&appearance["theme"]),
                details: read(&appearance["details"]),
            },
            project: read(&stored["project"]),
            opened: read(&stored["opened"]),
            dismissed: read(&stored["dismissed"]),
            shared_projects: read(&stored["shared_projects"]),
            has_moved_in: read(&stored["has_moved_in"]),
            is_newer: stored["version"].as_u64() > Some(VERSION),
        }
    }

    pub fn language(&self) -> Language {
        self.appearance.language.unwrap_or_else(Language::of_system)
    }

    pub(crate) fn remember(&mut self, project: Option<&Path>) {
        self.project = project.map(Path::to_owned);
        if let Some(project) = project {
            self.opened.retain(|(opened, _)| opened != project);
            self.opened.insert(0, (project.to_owned(), clock::now()));
            self.opened.truncate(FOLDERS_KEPT);
        }
    }
}

/// The preferences of a running app, and their file.
pub(crate) struct PreferenceFile {
    data: PathBuf,
    current: Mutex<Arc<Preferences>>,
    /// Keeps two saves apart. Readers never wait for it.
    saving: Mutex<()>,
}

impl PreferenceFile {
    pub(crate) fn open(data: &Path) -> Self {
        Self {
            data: data.to_owned(),
            current: Mutex::new(Preferences::load(data).into()),
            saving: Mutex::default(),
        }
    }

    pub(crate) fn get(&self) -> Arc<Preferences> {
        self.current.lock().clone()
    }

    /// Saves only what `change` changes.
    pub(crate) fn change(&self, change: impl FnOnce(&mut Preferences)) -> Result<()> {
        let (_saving, before) = (self.saving.lock(), self.get());
        let mut after = Preferences::clone(&before);
        change(&mut after);
        let sides = [&*before, &after].map(serde_json::to_value);
        *self.current.lock() = after.into();

        let [Ok(before), Ok(after)] = sides else { bail!("error.bad_name", name = FILE_NAME) };
        let mut stored = Preferences::stored(&self.data);
        if stored["version"].as_u64() > Some(VERSION) {
            return Ok(());
        }
        stored["version"] = VERSION.into();
        let merged =
            Merger { overwrite: true, container_depth: 1 }.values(&[], [&before, &after, &stored].map(Some));
        let text = format!("{:#}\n", merged.ok().flatten().unwrap_or(stored));
        write_own(&Preferences::file(&self.data), text.as_bytes())
    }
}
