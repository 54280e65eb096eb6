//! The open configuration: its current report, and the one path by which it changes.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use base::log::OrLog;
use base::{Error, ErrorKind, Result, Text, bail};
use fermi::differences::Difference;
use fermi::profiles::Rename;
use fermi::today::{ModelList, ModelLists};
use fermi::{FileRef, Layer, Layout, Report, Shell, Snapshot};
use files::commit::{LOCK_PATIENCE, Lock, moved, write_own};
use files::{Content, Disk, Edit, Step, is_named};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Draft;
use crate::diff::{FileDiff, diffs};
use crate::history::History;
use crate::plan::Plan;
use crate::portable::{self, Unportable};

/// How long a file that looks unfinished is given to be finished by whoever is writing it.
const SETTLING: Duration = Duration::from_millis(400);
const PAUSE: Duration = Duration::from_millis(10);
const ATTEMPTS: usize = 200;

/// What the user has agreed to, which decides whether a plan is saved or only proposed.
#[derive(Clone, Default, Deserialize, TS)]
pub struct Consent {
    /// The id of the project that the user was looking at.
    pub project: Option<String>,
    /// The question that the user said yes to.
    pub question: Option<String>,
    /// The user's value wins over one that was saved meanwhile.
    pub overwrite: bool,
    /// Save the portable forms that the question offered, in place of what was typed.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub portable: bool,
    /// Nobody can be asked: cautions are accepted, but what is surely unwanted is refused.
    #[serde(skip)]
    pub unattended: bool,
    #[serde(skip)]
    pub dry_run: bool,
    /// The projects whose own files the user has agreed to change before.
    #[serde(skip)]
    pub shared_projects: Vec<PathBuf>,
    /// The folders that were opened in this app, which the guards look at besides those that Fermi knows.
    #[serde(skip)]
    pub opened: Vec<(PathBuf, u64)>,
}

/// Whether a change reached the disk.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Saved,
    Unchanged,
    /// Nothing was written: the user must agree first, or this was a dry run.
    Proposed,
}

/// What a change did, or would do.
#[derive(Serialize, TS)]
pub struct Outcome {
    pub status: Status,
    pub summary: Text,
    /// The first of the things that Fermi does differently for it, in the open project or else in none.
    pub differences: Vec<Difference>,
    /// The same in words, with a count of the rest; or that nothing changes, where that is known.
    pub results: Vec<Text>,
    pub cautions: Vec<Text>,
    pub notes: Vec<Text>,
    pub unportable: Vec<Unportable>,
    pub files: Vec<String>,
    /// Of a proposal.
    pub diffs: Vec<FileDiff>,
    pub question: String,
    /// The history entry of a saved change.
    pub entry: Option<String>,
    pub needs_restart: bool,
    /// The layer in which the change would count, where a higher one beats the one that was chosen.
    pub works_in: Option<Layer>,
    /// The projects whose own files it changes.
    #[serde(skip)]
    pub projects: Vec<PathBuf>,
    #[serde(skip)]
    pub renames: Vec<Rename>,
}

/// The current report and the history, and the only way to change Fermi's files.
pub struct Config {
    report: Mutex<Arc<Report>>,
    pub history: History,
    /// The folder for our own files.
    pub data: PathBuf,
}

impl Config {
    pub fn open(layout: Layout, shell: Shell, data: &Path) -> Self {
        let lists = Arc::new(ModelLists::read(data));
        let report = Arc::new(Report::resolve(Snapshot { lists, ..Snapshot::new(layout, Arc::new(shell)) }));
        Self { report: Mutex::new(report), history: History::new(data), data: data.to_owned() }
    }

    pub fn report(&self) -> Arc<Report> {
        self.report.lock().clone()
    }

    /// Replaces the report with that of the snapshot which `next` makes of it, if it makes one. No lock is held
    /// while the files are read, so if another thread replaces the report meanwhile, this begins again.
    pub fn update(&self, next: impl Fn(&Snapshot) -> Option<Snapshot>) -> Arc<Report> {
        loop {
            let old = self.report();
            let Some(snapshot) = next(&old.snapshot) else { return old };
            let new = Arc::new(Report::resolve(snapshot));
            let mut current = self.report.lock();
            if Arc::ptr_eq(&current, &old) {
                *current = new.clone();
                return new;
            }
        }
    }

    /// Catches up with the disk.
    pub fn refresh(&self) -> Arc<Report> {
        self.update_disk(Disk::refreshed)
    }

    fn update_disk(&self, next: impl Fn(&Disk) -> Option<Disk>) -> Arc<Report> {
        self.update(|old| Some(Snapshot { disk: Arc::new(next(&old.disk)?), ..old.clone() }))
    }

    /// Takes in what services have said of their models. Failing to remember it is no reason not to use it.
    pub fn keep_lists(&self, lists: Vec<ModelList>) {
        let report = self.update(|old| {
            let kept = lists.iter().fold((*old.lists).clone(), |kept, list| kept.with(list.clone()));
            (!lists.is_empty()).then(|| Snapshot { lists: Arc::new(kept), ..old.clone() })
        });
        let kept = &report.snapshot.lists;
        if !lists.is_empty() && !kept.is_newer() {
            write_own(&ModelLists::file(&self.data), serde_json::json!(kept).to_string().as_bytes()).or_log();
        }
    }

    /// Plans `change` on the files as they are now and commits it, planning anew if they move on.
    pub fn apply(&self, consent: &Consent, change: impl Fn(&mut Draft) -> Result<Text>) -> Result<Outcome> {
        let mut lock = None;
        let mut attempts = 0;
        loop {
            attempts += 1;
            let report = self.refresh();
            match self.attempt(&report, consent, &change, &mut lock) {
                Err(error) if attempts < ATTEMPTS && may_pass(&error) => std::thread::sleep(PAUSE),
                outcome => return outcome.map_err(|error| report.redactor.error(error)),
            }
        }
    }

    fn attempt(
        &self,
        report: &Arc<Report>,
        consent: &Consent,
        change: &impl Fn(&mut Draft) -> Result<Text>,
        lock: &mut Option<Lock>,
    ) -> Result<Outcome> {
        let open = report.snapshot.layout.project.as_deref().map(FileRef::id_of);
        if consent.project.is_some() && consent.project != open {
            bail!("error.other_project");
        }
        let mut draft = Draft::new(report.clone(), &self.history.trash);
        draft.overwrite = consent.overwrite;
        draft.opened.clone_from(&consent.opened);
        let summary = change(&mut draft)?;
        let renames = std::mem::take(&mut draft.renames);
        let to_rewrite = consent.portable.then(|| draft.clone());
        let plan = Plan::new(draft, summary, |project| {
            consent.unattended || consent.shared_projects.contains(project)
        })?;
        if let Some(reason) = plan.needs_a_person.as_ref().filter(|_| consent.unattended) {
            bail!("error.refused", reason = reason);
        }
        let question = plan.question();
        let asks = !plan.cautions.is_empty() || !plan.unportable.is_empty();
        let agreed = consent.unattended || !asks || consent.question.as_ref() == Some(&question);
        // The yes was to the plan as typed and to these forms, which mean the same here.
        let plan = match to_rewrite.filter(|_| agreed) {
            Some(draft) => Plan::new(portable::rewritten(draft)?, plan.summary, |_| true)?,
            None => plan,
        };
        // A value that is there already, and that another layer beats, is still worth the offer to set it there.
        let is_beaten = plan.works_in.is_some();
        let (status, entry) = if plan.steps.is_empty() && plan.undoes.is_none() && (agreed || !is_beaten) {
            (Status::Unchanged, None)
        } else if consent.dry_run || !agreed {
            (Status::Proposed, None)
        } else {
            let lock = match lock {
                Some(lock) => lock,
                None => lock.insert(Lock::acquire(&self.data, LOCK_PATIENCE)?),
            };
            let entry = self.commit(&plan, lock)?;
            // The window asks for the new report next. A command has no more use for one.
            if !consent.unattended {
                self.update_disk(|old| old.refreshed_after(&plan.steps, &plan.disk));
            }
            (Status::Saved, Some(entry))
        };
        Ok(Outcome {
            status,
            entry,
            question,
            files: plan.files.iter().map(|file| file.display().to_string()).collect(),
            diffs: match status {
                Status::Proposed => diffs(&plan.steps, &self.history.trash, &plan.redactor),
                _ => Vec::new(),
            },
            needs_restart: plan.needs_restart(),
            summary: plan.summary,
            differences: plan.results.differences,
            results: if status == Status::Saved { plan.results.done } else { plan.results.planned },
            cautions: if status == Status::Unchanged && !is_beaten { Vec::new() } else { plan.cautions },
            notes: plan.notes,
            unportable: plan.unportable,
            works_in: plan.works_in,
            projects: plan.projects,
            renames,
        })
    }

    fn commit(&self, plan: &Plan, lock: &mut Lock) -> Result<String> {
        if let Some(edit) = plan.steps.iter().filter_map(Step::as_edit).find(|edit| is_being_written(edit)) {
            return Err(moved(&edit.path));
        }
        // History first: a change that could not be undone is not made.
        let id = self.history.record(plan)?;
        lock.commit(&plan.steps).inspect_err(|_| self.history.forget(&id))?;
        self.history.confirm(&plan.steps, &plan.redactor);
        self.history.drop_the_oldest();
        Ok(id)
    }

    /// Brings history that an earlier version wrote up to date, which takes the secrets out of it.
    pub fn upgrade_history(&self) -> Result<()> {
        if self.history.needs_upgrade() {
            let _lock = Lock::acquire(&self.data, LOCK_PATIENCE)?;
            self.history.upgrade(&self.report());
        }
        Ok(())
    }

    /// Empties the trash of what has been there long enough.
    pub fn drop_old_history(&self) -> Result<()> {
        if self.history.trash.exists() {
            let _lock = Lock::acquire(&self.data, LOCK_PATIENCE)?;
            self.history.drop_the_oldest();
        }
        Ok(())
    }

    pub fn clear_history(&self) -> Result<()> {
        let _lock = Lock::acquire(&self.data, LOCK_PATIENCE)?;
        self.history.clear()
    }

    /// Records what other programs did to the settings files since they were last seen.
    pub fn notice_outside_changes(&self) -> bool {
        let report = self.report();
        let files = report.settings.files.iter().map(|(_, file)| &file.path);
        // Of a file beyond a link out of the project, not even a copy is kept.
        let files = files.filter(|file| report.snapshot.way_out(file).is_none());
        let unseen: Vec<_> = files.filter(|file| self.history.is_behind(file, &report.redactor)).collect();
        // With the lock held, none of our own saves is under way.
        let Some(_lock) = unseen.first().and_then(|_| Lock::acquire(&self.data, LOCK_PATIENCE).or_log())
        else {
            return false;
        };
        let recorded = unseen.iter().filter(|file| self.history.catch_up(file, &report.redactor)).count();
        self.history.drop_the_oldest();
        recorded > 0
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

/// Whether trying again in a moment may help.
fn may_pass(error: &Error) -> bool {
    match &error.kind {
        ErrorKind::Unparsed(file) | ErrorKind::NotUtf8(file) => is_fresh(file),
        kind => *kind == ErrorKind::Moved,
    }
}
