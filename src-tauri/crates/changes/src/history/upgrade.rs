//! Rewriting version 1 of history, which held files and folders whole, with any secrets in them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base::error::At;
use base::log::OrLog;
use base::secrets::Redactor;
use base::{ErrorKind, Result, platform};
use base64::prelude::*;
use fermi::{Layout, Report, projects};
use files::commit::TEMPORARY;
use files::{Content, Edit, Move, Step, TEXT_LIMIT, read_limited, tree};
use serde::Deserialize;

use super::record::{NewFolder, Record, digest_of};
use super::{Entry, History, VERSION, line};

#[derive(Deserialize)]
struct OldEdit {
    path: PathBuf,
    before: Option<OldContent>,
    after: Option<OldContent>,
    own_folders: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum OldContent {
    File { bytes: String, mode: Option<u32> },
    Link(PathBuf),
    Folder(BTreeMap<String, OldContent>),
}

impl OldContent {
    fn decoded(self) -> Content {
        match self {
            Self::File { bytes, mode } => {
                Content::File { bytes: BASE64_STANDARD.decode(bytes).unwrap_or_default().into(), mode }
            }
            Self::Link(target) => Content::Link(target),
            Self::Folder(children) => {
                Content::Folder(children.into_iter().map(|(name, own)| (name, own.decoded())).collect())
            }
        }
    }
}

/// What becomes of the folders that an old entry holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Folders {
    GoToTrash,
    /// Nothing is written, as in a dry run.
    Pretend,
}

impl History {
    fn old_seen_folder(&self) -> PathBuf {
        self.folder.join("seen")
    }

    pub(crate) fn needs_upgrade(&self) -> bool {
        self.old_seen_folder().exists() || self.entries().any(|entry| entry.version < VERSION)
    }

    /// Each entry is replaced in one step, so being killed loses none. The lock must be held.
    pub(crate) fn upgrade(&self, report: &Report) {
        let (layout, mut settings) = (&report.snapshot.layout, Vec::new());
        for (id, entry) in self.timeline() {
            match entry {
                Some(entry) if entry.version < VERSION => {
                    settings.extend(entry.files.clone());
                    self.upgrade_entry(entry, report).or_log();
                }
                // It cannot be restored, and may hold a key.
                None if line::<serde_json::Value>(&self.folder.join(format!("{id}.jsonl")), 0).is_none() => {
                    self.forget(&id)
                }
                _ => {}
            }
        }
        // Entries that were being written when the app was killed.
        for file in std::fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            if file.file_name().to_string_lossy().ends_with(TEMPORARY) {
                tree::remove(&file.path()).or_log();
            }
        }
        // A copy is named by a digest of its file's path, so only those of files that we know can be carried over.
        let folders = projects::known(layout, &[]).into_iter().map(|project| Some(project.path));
        for project in folders.chain([layout.project.clone()]) {
            let layout = Layout { project, ..layout.clone() };
            settings.extend(layout.in_layers("settings.json").into_iter().map(|(_, path)| path));
        }
        for file in settings {
            let copy = self.old_seen_folder().join(Self::seen_name(&file));
            if let Ok(bytes) = read_limited(&copy, TEXT_LIMIT) {
                self.note_as_seen(&file, &bytes, &report.redactor).or_log();
                tree::remove(&copy).or_log();
            }
        }
        tree::remove(&self.old_seen_folder()).or_log();
    }

    fn upgrade_entry(&self, entry: Entry, report: &Report) -> Result<()> {
        let records = match self.upgraded_records(&entry, &report.redactor, Folders::GoToTrash) {
            Err(damaged) if damaged.kind == ErrorKind::Damaged => Vec::new(),
            records => records?,
        };
        let project_of = |file: &PathBuf| {
            let root = file.ancestors().find(|folder| folder.ends_with(".fermi")).unwrap_or(file);
            root.parent().filter(|_| !file.starts_with(report.snapshot.layout.fermi())).map(Path::to_owned)
        };
        let upgraded = Entry {
            version: VERSION,
            summary: report.redactor.message(&entry.summary),
            projects: entry.files.iter().filter_map(project_of).collect(),
            trashed: self.trash.join(format!("{}-0", entry.id)).exists(),
            undone: false,
            ..entry
        };
        self.write(&upgraded, &records)
    }

    pub(super) fn upgraded_records(
        &self,
        entry: &Entry,
        redactor: &Redactor,
        folders: Folders,
    ) -> Result<Vec<Record>> {
        let old: Vec<OldEdit> = line(&self.path(&entry.id)?, 1).ok_or_else(super::gone)?;
        let decoded = |OldEdit { path, before, after, own_folders }| Edit {
            path,
            before: before.map(OldContent::decoded),
            after: after.map(OldContent::decoded),
            own_folders,
        };
        let mut edits: std::collections::VecDeque<Edit> = old.into_iter().map(decoded).collect();
        let (mut records, mut bins) = (Vec::new(), 0);
        while let Some(mut edit) = edits.pop_front() {
            let is_folder = matches!(edit.after, Some(Content::Folder(_))) && edit.before.is_none();
            // A move was a copy and a deletion.
            if let Some(left) =
                edits.pop_front_if(|next| is_folder && next.after.is_none() && next.before == edit.after)
            {
                let own_folders = [left.own_folders, edit.own_folders];
                records.push(Record::Move(Move { from: left.path, to: edit.path, own_folders }));
                continue;
            }
            if let Some(folder) = edit.before.take_if(|before| matches!(before, Content::Folder(_))) {
                let bin = self.trash.join(format!("{}-{bins}", entry.id));
                let to = bin.join(edit.path.file_name().unwrap_or_default());
                bins += 1;
                if folders == Folders::GoToTrash {
                    let made = tree::remove(&bin).and_then(|()| platform::create_private_folder(&bin));
                    made.and_then(|()| folder.create(&to)).at(&to)?;
                }
                records.push(Record::Move(Move {
                    from: edit.path.clone(),
                    to,
                    own_folders: [edit.own_folders, 1],
                }));
            }
            match &edit.after {
                Some(folder @ Content::Folder(_)) => {
                    // An install took the place of a link, which undo must put back.
                    if edit.before.is_some() {
                        let removal = Step::Edit(Edit { after: None, ..edit.clone() });
                        records.push(Record::of(&removal, &self.memory, redactor));
                    }
                    let (digest, own_folders) = (digest_of(folder), edit.own_folders);
                    records.push(Record::NewFolder(NewFolder { path: edit.path, digest, own_folders }));
                }
                None if edit.before.is_none() => {}
                _ => records.push(Record::of(&Step::Edit(edit), &self.memory, redactor)),
            }
        }
        Ok(records)
    }
}
