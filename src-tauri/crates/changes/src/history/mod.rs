//! The timeline of changes. Each entry is a file of two JSON lines: what happened, then its steps.

pub mod loss;
mod outside;
mod record;
mod retention;
pub mod subject;
pub mod undo;
mod upgrade;

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::clock::now;
use base::error::At;
use base::log::OrLog;
use base::secrets::Redactor;
use base::{Error, ErrorKind, Result, Text, bail, error, text};
use fermi::Report;
use files::commit::write_own;
use files::{Step, child, tree};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::diff::{FileDiff, diffs};
use crate::plan::Plan;
use crate::scrub::{SecretFinder, SeenSecrets};
use record::{Recalled, Record};
use upgrade::Folders;

/// The format of the entries that this build writes.
pub const VERSION: u32 = 2;

/// What History lists of a change. Its steps are read only when needed.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Entry {
    pub version: u32,
    pub id: String,
    /// Unix milliseconds.
    pub time: u64,
    pub summary: Text,
    pub files: Vec<PathBuf>,
    /// Another program made the change.
    pub outside: bool,
    /// What one of Fermi's own saves dropped.
    pub lost: Option<Text>,
    pub undoes: Option<String>,
    #[serde(default)]
    pub undone: bool,
    /// The projects whose own files it changed.
    #[serde(default)]
    pub projects: Vec<PathBuf>,
    /// It put something in the trash.
    #[serde(default)]
    pub trashed: bool,
}

impl Entry {
    fn new(id: String, summary: Text) -> Self {
        Self {
            version: VERSION,
            id,
            time: now(),
            summary,
            files: Vec::new(),
            outside: false,
            lost: None,
            undoes: None,
            undone: false,
            projects: Vec::new(),
            trashed: false,
        }
    }

    /// Of an entry that a newer version wrote, only that much is taken as known.
    fn read(id: &str, header: Value) -> Option<Self> {
        let version = u32::try_from(header["version"].as_u64()?).unwrap_or(u32::MAX);
        if version <= VERSION {
            return serde_json::from_value(header).ok();
        }
        let time = header["time"].as_u64().or(id.parse().ok()).unwrap_or_default();
        Some(Self { version, time, ..Self::new(id.to_owned(), text!("did.in_newer_version")) })
    }
}

/// The recorded changes, and the trash that holds deleted folders.
pub struct History {
    folder: PathBuf,
    pub trash: PathBuf,
    pub memory: SeenSecrets,
    /// An entry's first line, by its id. Only an upgrade ever changes one.
    headers: Mutex<HashMap<String, Entry>>,
    /// Settings files as this process last saw them.
    seen: Mutex<HashMap<PathBuf, Arc<[u8]>>>,
}

impl History {
    pub fn new(data: &Path) -> Self {
        let (memory, headers, seen) = Default::default();
        Self { folder: data.join("history"), trash: data.join("trash"), memory, headers, seen }
    }

    fn path(&self, id: &str) -> Result<PathBuf> {
        child(&self.folder, &format!("{id}.jsonl"))
    }

    /// Newest first.
    fn ids(&self) -> Vec<String> {
        let names = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
        let mut ids: Vec<_> =
            names.filter_map(|name| Some(name.to_str()?.strip_suffix(".jsonl")?.to_owned())).collect();
        ids.sort_unstable_by(|one, other| other.cmp(one));
        ids
    }

    /// Newest first, with `None` for one that is damaged.
    fn timeline(&self) -> Vec<(String, Option<Entry>)> {
        let mut undone = HashSet::new();
        let with_state = |id: String| {
            let entry =
                self.entry(&id).ok().map(|entry| Entry { undone: undone.contains(&entry.id), ..entry });
            undone
                .extend(entry.as_ref().filter(|entry| !entry.undone).and_then(|entry| entry.undoes.clone()));
            (id, entry)
        };
        self.ids().into_iter().map(with_state).collect()
    }

    /// Newest first. Damaged entries are passed over.
    pub fn entries(&self) -> impl Iterator<Item = Entry> + use<> {
        self.timeline().into_iter().filter_map(|(_, entry)| entry)
    }

    pub fn entry(&self, id: &str) -> Result<Entry> {
        if let Some(entry) = self.headers.lock().get(id) {
            return Ok(entry.clone());
        }
        let entry = line(&self.path(id)?, 0).and_then(|header| Entry::read(id, header));
        let entry = entry.ok_or_else(gone)?;
        if entry.version == VERSION {
            self.headers.lock().insert(id.to_owned(), entry.clone());
        }
        Ok(entry)
    }

    /// An entry's steps in the order in which they were taken, with the secrets that can still be found,
    /// and what hides those again.
    fn recall(&self, entry: &Entry, report: &Report) -> Result<(Vec<Recalled>, Redactor)> {
        let records: Vec<Record> = match entry.version {
            VERSION => line(&self.path(&entry.id)?, 1).ok_or_else(gone)?,
            ..VERSION => self.upgraded_records(entry, &report.redactor, Folders::Pretend)?,
            _ => bail!("error.history_newer"),
        };
        let mut recall = SecretFinder::new(&self.memory, report, &entry.files);
        let steps = records.into_iter().map(|record| record.recalled(&mut recall)).collect();
        Ok((steps, recall.redactor()))
    }

    pub fn diffs(&self, id: &str, report: &Report) -> Result<Vec<FileDiff>> {
        let (entry, mut steps, mut remarks) = (self.entry(id)?, Vec::new(), Vec::new());
        let mut unrecorded = entry.files.clone();
        let (recalled, redactor) = self.recall(&entry, report)?;
        for recalled in recalled {
            unrecorded.retain(|file| !recalled.paths().contains(&file.as_path()));
            match recalled {
                Recalled::Step(step) => steps.push(step),
                Recalled::NewFolder(folder) => {
                    remarks.push(FileDiff::remark(&folder.path, text!("diff.new_folder")))
                }
            }
        }
        remarks.extend(unrecorded.iter().map(|file| FileDiff::remark(file, text!("diff.unrecorded"))));
        Ok(diffs(&steps, &self.trash, &redactor).into_iter().chain(remarks).collect())
    }

    /// The lock must be held.
    pub fn record(&self, plan: &Plan) -> Result<String> {
        for edit in plan.steps.iter().filter_map(Step::as_edit) {
            self.catch_up(&edit.path, &plan.redactor);
        }
        let entry = Entry {
            files: plan.files.clone(),
            undoes: plan.undoes.clone(),
            projects: plan.projects.clone(),
            trashed: plan.steps.iter().flat_map(Step::paths).any(|path| path.starts_with(&self.trash)),
            ..Entry::new(self.next_id(), plan.summary.clone())
        };
        let records: Vec<_> =
            plan.steps.iter().map(|step| Record::of(step, &self.memory, &plan.redactor)).collect();
        self.write(&entry, &records)?;
        Ok(entry.id)
    }

    /// Ids rise even if the clock is put back.
    fn next_id(&self) -> String {
        let newest = self.ids().iter().find_map(|id| id.parse::<u64>().ok());
        format!("{:020}", now().max(newest.map_or(0, |id| id.saturating_add(1))))
    }

    fn write(&self, entry: &Entry, records: &[Record]) -> Result<()> {
        let path = self.path(&entry.id)?;
        let lines = serde_json::to_string(entry)
            .and_then(|entry| Ok(format!("{entry}\n{}\n", serde_json::to_string(records)?)));
        write_own(&path, lines.map_err(std::io::Error::from).at(&path)?.as_bytes())
    }

    pub(crate) fn forget(&self, id: &str) {
        self.headers.lock().remove(id);
        self.path(id).and_then(|path| tree::remove(&path).at(&path)).or_log();
    }

    /// Empties the trash too. The lock must be held.
    pub fn clear(&self) -> Result<()> {
        self.memory.clear();
        self.headers.lock().clear();
        self.seen.lock().clear();
        [&self.folder, &self.trash].into_iter().try_for_each(|folder| tree::remove(folder).at(folder))
    }
}

/// The error for an entry that is missing or cannot be read.
fn gone() -> Error {
    error!("error.history_gone").of_kind(ErrorKind::Damaged)
}

fn line<T: serde::de::DeserializeOwned>(path: &Path, index: usize) -> Option<T> {
    let file = fs::File::open(Some(path).filter(|path| path.is_file())?).ok()?;
    serde_json::from_str(&BufReader::new(file).lines().nth(index)?.ok()?).ok()
}
