//! The timeline of changes. Each entry is a file of two JSON lines: what happened, then the edits.

pub mod loss;
pub mod undo;

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::At;
use crate::files::commit::write_own;
use crate::files::{Content, Edit, MEGABYTE, TEXT_LIMIT, holds_credentials, is_named, read_limited};
use crate::layout::{child, digest};
use crate::plan::Plan;
use crate::secrets::Mask;
use crate::{Result, Text};

const VERSION: u32 = 1;
const ENTRY_LIMIT: usize = 200;
const SIZE_LIMIT: u64 = 64 * MEGABYTE;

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
}

pub struct History {
    folder: PathBuf,
    /// Edits to keys and tokens, which are never written down, by entry.
    remembered: HashMap<String, Vec<Edit>>,
}

impl History {
    pub fn new(data: &Path) -> Self {
        Self { folder: data.join("history"), remembered: HashMap::new() }
    }

    fn path(&self, id: &str) -> Result<PathBuf> {
        child(&self.folder, &format!("{id}.jsonl"))
    }

    /// Newest first.
    fn files(&self) -> Vec<PathBuf> {
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut paths: Vec<_> =
            paths.filter(|path| path.extension().is_some_and(|extension| extension == "jsonl")).collect();
        paths.sort_unstable_by(|one, other| other.as_os_str().cmp(one.as_os_str()));
        paths
    }

    /// Newest first. Damaged entries are passed over.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        let mut undone = HashSet::new();
        self.files()
            .into_iter()
            .filter_map(|path| line::<Entry>(&path, 0))
            .filter(|entry| entry.version == VERSION)
            .map(move |mut entry| {
                entry.undone = undone.contains(&entry.id);
                undone.extend(entry.undoes.clone().filter(|_| !entry.undone));
                entry
            })
    }

    pub fn entry(&self, id: &str) -> Result<Entry> {
        line(&self.path(id)?, 0).ok_or_else(|| error!("error.history_gone"))
    }

    /// The edits that are still known, in the order in which they were made.
    pub fn edits(&self, entry: &Entry) -> Result<Vec<Edit>> {
        let mut edits: Vec<Edit> =
            line(&self.path(&entry.id)?, 1).ok_or_else(|| error!("error.history_gone"))?;
        edits.extend(self.remembered.get(&entry.id).into_iter().flatten().cloned());
        edits.sort_by_key(|edit| entry.files.iter().position(|file| *file == edit.path));
        Ok(edits)
    }

    pub fn record(&mut self, plan: &Plan, mask: &mut Mask) -> Result<String> {
        plan.edits
            .iter()
            .filter(|edit| is_named(&edit.path, "settings.json"))
            .for_each(|edit| self.catch_up(&edit.path));
        self.add(mask.message(&plan.summary), &plan.edits, |entry| entry.undoes = plan.undoes.clone())
    }

    fn add(&mut self, summary: Text, edits: &[Edit], describe: impl FnOnce(&mut Entry)) -> Result<String> {
        let files = self.files();
        // Ids rise even if the clock is put back.
        let newest = files.iter().find_map(|path| path.file_stem()?.to_str()?.parse::<u64>().ok());
        let id = format!("{:020}", now().max(newest.map_or(0, |id| id.saturating_add(1))));
        let mut entry = Entry {
            version: VERSION,
            id: id.clone(),
            time: now(),
            summary,
            files: edits.iter().map(|edit| edit.path.clone()).collect(),
            outside: false,
            lost: None,
            undoes: None,
            undone: false,
        };
        describe(&mut entry);
        let (secret, plain): (Vec<Edit>, Vec<Edit>) =
            edits.iter().cloned().partition(|edit| holds_credentials(&edit.path));
        let path = self.path(&id)?;
        let lines = serde_json::to_string(&entry)
            .and_then(|entry| Ok(format!("{entry}\n{}\n", serde_json::to_string(&plain)?)));
        let lines = lines.map_err(std::io::Error::from).at(&path)?;
        write_own(&path, lines.as_bytes())?;
        self.remembered.insert(id.clone(), secret);

        let mut size = lines.len() as u64;
        for (index, older) in files.iter().enumerate() {
            size += older.metadata().map_or(0, |metadata| metadata.len());
            if index + 1 >= ENTRY_LIMIT || size > SIZE_LIMIT {
                drop(fs::remove_file(older));
            }
        }
        Ok(id)
    }

    /// Drops the entry of a change that failed.
    pub fn forget(&mut self, id: &str) {
        self.remembered.remove(id);
        drop(self.path(id).map(fs::remove_file));
    }

    pub fn clear(&mut self) -> Result<()> {
        self.remembered.clear();
        if self.folder.exists() { fs::remove_dir_all(&self.folder).at(&self.folder) } else { Ok(()) }
    }

    fn seen_path(&self, file: &Path) -> PathBuf {
        self.folder.join("seen").join(digest(file.as_os_str().as_encoded_bytes()))
    }

    /// Notes our own edits as seen, so that they are not taken for another program's.
    pub fn confirm(&self, edits: &[Edit]) {
        for edit in edits.iter().filter(|edit| is_named(&edit.path, "settings.json")) {
            drop(write_own(
                &self.seen_path(&edit.path),
                edit.after.as_ref().and_then(Content::bytes).unwrap_or_default(),
            ));
        }
    }

    /// A settings file as it was last seen, if ever, and as it is.
    fn then_and_now(&self, file: &Path) -> (Option<Vec<u8>>, Vec<u8>) {
        (
            read_limited(&self.seen_path(file), TEXT_LIMIT).ok(),
            read_limited(file, TEXT_LIMIT).unwrap_or_default(),
        )
    }

    pub fn is_behind(&self, file: &Path) -> bool {
        let (then, now) = self.then_and_now(file);
        then != Some(now)
    }

    /// Records how a settings file changed since it was last seen.
    pub fn catch_up(&mut self, file: &Path) {
        let (then, now) = self.then_and_now(file);
        // An empty file is one that is being written; what follows is the change.
        if then.as_ref() == Some(&now) || (then.is_some() && now.is_empty() && file.exists()) {
            return;
        }
        let content =
            |bytes: &[u8]| (!bytes.is_empty()).then(|| Content::File { bytes: bytes.into(), mode: None });
        let edit = Edit {
            path: file.to_owned(),
            before: then.as_deref().and_then(content),
            after: content(&now),
            own_folders: 0,
        };
        if then.is_some() {
            let lost = loss::lost_in(&edit);
            let summary = loss::summary(&edit);
            drop(self.add(summary, std::slice::from_ref(&edit), |entry| {
                (entry.outside, entry.lost) = (true, lost)
            }));
        }
        self.confirm(&[edit]);
    }
}

/// Unix milliseconds.
pub fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}

fn line<T: serde::de::DeserializeOwned>(path: &Path, index: usize) -> Option<T> {
    let file = fs::File::open(Some(path).filter(|path| path.is_file())?).ok()?;
    serde_json::from_str(&BufReader::new(file).lines().nth(index)?.ok()?).ok()
}
