//! The open configuration: its current report, and the one path by which it changes.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::env::Shell;
use crate::files::commit::{Lock, MOVED};
use crate::files::{Content, Draft, Edit, is_named};
use crate::history::History;
use crate::plan::{FileDiff, Plan, diffs};
use crate::secrets::Mask;
use crate::{Layout, Report, Result, Snapshot, Text};

/// How long a file that looks unfinished is given to be finished by whoever is writing it.
const SETTLING: Duration = Duration::from_millis(400);
const PAUSE: Duration = Duration::from_millis(10);
const ATTEMPTS: usize = 200;

#[derive(Clone, Default, Deserialize, TS)]
pub struct Consent {
    /// The id of the project that the user was looking at.
    pub project: Option<String>,
    /// The question that the user said yes to.
    pub question: Option<String>,
    /// The user's value wins over one that was saved meanwhile.
    pub overwrite: bool,
    /// Nobody can be asked: cautions are accepted, but what is surely unwanted is refused.
    #[serde(skip)]
    pub unattended: bool,
    #[serde(skip)]
    pub dry_run: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Saved,
    Unchanged,
    /// Nothing was written: the user must agree first, or this was a dry run.
    Proposed,
}

#[derive(Serialize, TS)]
pub struct Outcome {
    pub status: Status,
    pub summary: Text,
    pub cautions: Vec<Text>,
    pub notes: Vec<Text>,
    pub files: Vec<String>,
    /// Of a proposal.
    pub diffs: Vec<FileDiff>,
    pub question: String,
    /// The history entry of a saved change.
    pub entry: Option<String>,
    pub needs_restart: bool,
}

pub struct Config {
    pub report: Arc<Report>,
    pub history: History,
    pub mask: Mask,
    /// The folder for our own files.
    pub data: PathBuf,
}

impl Config {
    pub fn open(layout: Layout, shell: Shell, data: &Path) -> Self {
        let report = Arc::new(Report::resolve(Snapshot::new(layout, Arc::new(shell))));
        let mut config =
            Self { report, history: History::new(data), mask: Mask::default(), data: data.to_owned() };
        config.learn_secrets();
        config
    }

    fn learn_secrets(&mut self) {
        self.report.secrets().for_each(|secret| self.mask.learn(secret));
    }

    pub fn show(&mut self, snapshot: Snapshot) {
        self.report = Arc::new(Report::resolve(snapshot));
        self.learn_secrets();
    }

    /// Catches up with the disk, and says whether anything had changed.
    pub fn refresh(&mut self) -> bool {
        let Some(disk) = self.report.snapshot.disk.refreshed() else { return false };
        self.show(Snapshot { disk: Arc::new(disk), ..self.report.snapshot.clone() });
        true
    }

    /// Plans `change` on the files as they are now and commits it, planning anew if they move on.
    pub fn apply(
        &mut self,
        consent: &Consent,
        change: impl Fn(&mut Draft) -> Result<Text>,
    ) -> Result<Outcome> {
        self.apply_with_history(consent, |draft, _| change(draft))
    }

    pub fn apply_with_history(
        &mut self,
        consent: &Consent,
        change: impl Fn(&mut Draft, &History) -> Result<Text>,
    ) -> Result<Outcome> {
        let mut lock = None;
        let mut attempts = 0;
        loop {
            attempts += 1;
            self.refresh();
            match self.attempt(consent, &change, &mut lock) {
                Err(error) if attempts < ATTEMPTS && may_pass(&error) => std::thread::sleep(PAUSE),
                outcome => return outcome,
            }
        }
    }

    fn attempt(
        &mut self,
        consent: &Consent,
        change: &impl Fn(&mut Draft, &History) -> Result<Text>,
        lock: &mut Option<Lock>,
    ) -> Result<Outcome> {
        let mut draft = Draft::new(self.report.clone());
        draft.overwrite = consent.overwrite;
        let summary = change(&mut draft, &self.history)?;
        let plan = Plan::new(draft, summary, &mut self.mask)?;
        if consent.unattended {
            // Undo must be able to give back a broken state.
            let breaks = plan.breaks.as_ref().filter(|_| plan.undoes.is_none());
            if let Some(reason) = plan.leaves_project.as_ref().or(breaks) {
                bail!("error.refused", reason = reason);
            }
        }
        let agreed =
            consent.unattended || plan.cautions.is_empty() || consent.question == Some(plan.question());
        let (status, entry) = if plan.edits.is_empty() && plan.undoes.is_none() {
            (Status::Unchanged, None)
        } else if consent.dry_run || !agreed {
            (Status::Proposed, None)
        } else {
            let lock = match lock {
                Some(lock) => lock,
                None => lock.insert(Lock::acquire(&self.data)?),
            };
            (Status::Saved, Some(self.commit(&plan, lock)?))
        };
        Ok(Outcome {
            status,
            entry,
            files: plan.edits.iter().map(|edit| edit.path.display().to_string()).collect(),
            diffs: if status == Status::Proposed { diffs(&plan.edits, &mut self.mask) } else { Vec::new() },
            question: plan.question(),
            needs_restart: plan.needs_restart(),
            summary: plan.summary,
            cautions: if status == Status::Unchanged { Vec::new() } else { plan.cautions },
            notes: plan.notes,
        })
    }

    fn commit(&mut self, plan: &Plan, lock: &mut Lock) -> Result<String> {
        if let Some(edit) = plan.edits.iter().find(|edit| is_being_written(edit)) {
            bail!(MOVED, file = edit.path);
        }
        // History first: a change that could not be undone is not made.
        let id = self.history.record(plan, &mut self.mask)?;
        match lock.commit(&plan.edits) {
            Ok(()) => self.history.confirm(&plan.edits),
            Err(error) => {
                self.history.forget(&id);
                return Err(error);
            }
        }
        Ok(id)
    }

    /// Records what other programs did to the settings files since they were last seen.
    pub fn notice_outside_changes(&mut self) -> bool {
        let files = self.report.settings.files.clone();
        let unseen = |config: &Self| files.iter().any(|(_, file)| config.history.is_behind(&file.path));
        // With the lock held, none of our own saves is under way.
        let Some(Ok(_lock)) = unseen(self).then(|| Lock::acquire(&self.data)) else { return false };
        files.iter().for_each(|(_, file)| self.history.catch_up(&file.path));
        true
    }
}

fn is_fresh(path: &Path) -> bool {
    let age =
        path.metadata().and_then(|metadata| metadata.modified()).ok().and_then(|time| time.elapsed().ok());
    age.is_some_and(|age| age < SETTLING)
}

/// Fermi writes some files in place, so for a moment they are empty or cut short.
fn is_being_written(edit: &Edit) -> bool {
    let Some(bytes) = edit.before.as_ref().and_then(Content::bytes) else { return false };
    (bytes.is_empty() || (is_named(&edit.path, ".env") && !bytes.ends_with(b"\n"))) && is_fresh(&edit.path)
}

fn may_pass(error: &crate::Error) -> bool {
    match (error.code(), error.0.args.get("file")) {
        ("error.broken_file" | "error.not_utf8", Some(crate::text::Arg::Plain(file))) => {
            is_fresh(Path::new(file))
        }
        (code, _) => code == MOVED,
    }
}
