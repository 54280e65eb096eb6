//! The steps that a change would take, gathered without touching the disk.
//!
//! They are committed in the order in which they were drafted, so a change writes first what the
//! rest depends on, and removes last.

mod comments;
mod json;
mod variables;

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::platform::{self, OWNER_ONLY};
use base::secrets::{Redactor, TextKind};
use base::{Result, Text, bail, error, text};
use fermi::profiles::Rename;
use fermi::report::Readers;
use fermi::{Layer, Layout, Report, Snapshot, links};
use files::content::real_path;
use files::jsonc::JsonFile;
use files::{Content, Disk, Edit, Kind, MEGABYTE, Move, Step, TEXT_LIMIT, holds_credentials, is_json, yaml};
use indexmap::IndexMap;
use serde_json::Value;

use json::Batch;
pub(crate) use json::clash;

/// The steps of a change so far, over a disk that pretends they were taken.
#[derive(Clone)]
pub struct Draft {
    /// Things as they stand before any step.
    pub report: Arc<Report>,
    /// What the user must agree to first, beyond what comparing the reports shows.
    pub cautions: Vec<Text>,
    /// What the user should know afterwards.
    pub notes: Vec<Text>,
    /// Changing the model is the point of the change, not a side effect.
    pub picks_model: bool,
    /// The user chose their own value over one that was saved meanwhile.
    pub overwrite: bool,
    /// Projects that the change writes into, besides the open one.
    pub other_projects: Vec<PathBuf>,
    /// The folders that were opened in this app, which Fermi may never have run in.
    pub opened: Vec<(PathBuf, u64)>,
    /// The history entry that this takes back.
    pub undoes: Option<String>,
    /// The layer in which the change would count, where a higher one beats the one that was chosen.
    pub works_in: Option<Layer>,
    /// The names that it replaces, for the profiles to follow once it is saved.
    pub renames: Vec<Rename>,
    /// Knows also what the user has just typed as a secret.
    pub redactor: Arc<Redactor>,
    /// The variables that servers are given. Kept, since finding them reads every known project.
    pub(crate) servers_variables: OnceCell<Arc<BTreeSet<String>>>,
    steps: Vec<Step>,
    disk: Arc<Disk>,
    trash: PathBuf,
    /// A project's paths that were read or written, and that lead out of it, with where they lead.
    ways_out: RefCell<IndexMap<PathBuf, PathBuf>>,
    batch: Option<Batch>,
    readers: Readers,
}

impl Draft {
    pub fn new(report: Arc<Report>, trash: &Path) -> Self {
        Self {
            disk: report.snapshot.disk.with(&[]),
            redactor: report.redactor.clone(),
            report,
            cautions: Vec::new(),
            notes: Vec::new(),
            picks_model: false,
            overwrite: false,
            other_projects: Vec::new(),
            opened: Vec::new(),
            undoes: None,
            works_in: None,
            renames: Vec::new(),
            servers_variables: OnceCell::new(),
            steps: Vec::new(),
            trash: trash.to_owned(),
            ways_out: RefCell::default(),
            batch: None,
            readers: Readers::ALL,
        }
    }

    pub fn layout(&self) -> &Layout {
        &self.report.snapshot.layout
    }

    /// The disk after the steps so far.
    pub fn disk(&self) -> &Disk {
        &self.disk
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub(crate) fn note_once(&mut self, note: Text) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub(crate) fn caution_once(&mut self, caution: Text) {
        if !self.cautions.contains(&caution) {
            self.cautions.push(caution);
        }
    }

    /// What Fermi would do after the steps so far.
    pub fn resolve(&self) -> Arc<Report> {
        if self.steps.is_empty() {
            return self.report.clone();
        }
        let snapshot = Snapshot { disk: self.disk.clone(), ..self.report.snapshot.clone() };
        Arc::new(Report::resolve_with(snapshot, self.readers))
    }

    /// The reports that `work` asks for have only what `readers` find. That counts when it asks in many projects.
    pub(crate) fn reading_only<T>(&mut self, readers: Readers, work: impl FnOnce(&mut Self) -> T) -> T {
        let own = std::mem::replace(&mut self.readers, readers);
        let outcome = work(self);
        self.readers = own;
        outcome
    }

    /// Drafts as if `project` were the open one, with a report that has the steps so far.
    pub fn in_project<T>(
        &mut self,
        project: Option<&Path>,
        draft_there: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let layout = Layout::new(&self.layout().home, project)?;
        if layout.project != self.layout().project {
            self.other_projects.extend(layout.project.clone());
        }
        let there = Snapshot { layout, disk: self.disk.clone(), ..self.report.snapshot.clone() };
        let own = std::mem::replace(&mut self.report, Arc::new(Report::resolve_with(there, self.readers)));
        let drafted = draft_there(self);
        self.report = own;
        drafted
    }

    pub(crate) fn is_in_trash(&self, path: &Path) -> bool {
        path.starts_with(&self.trash)
    }

    /// The project that `path` belongs to. Its files may be shared, and may be a stranger's.
    pub(crate) fn project_of(&self, path: &Path) -> Option<&Path> {
        let layout = self.layout();
        let projects = layout.project.iter().chain(&self.other_projects);
        let holding = projects.filter(|project| layout.is_in(project, path) && !self.is_in_trash(path));
        holding.max_by_key(|project| project.as_os_str().len()).map(PathBuf::as_path)
    }

    pub(crate) fn ways_out(&self) -> Vec<(PathBuf, PathBuf)> {
        self.ways_out.borrow().clone().into_iter().collect()
    }

    /// Notes that `path` is read or written, so that the user is asked if it leads out of its project.
    pub fn reach(&self, path: &Path) -> Result<()> {
        if let Some(target) = links::way_out(&self.disk, self.layout(), self.project_of(path), path) {
            if links::holds_keys(self.layout(), &target) {
                bail!("error.link_to_keys", file = path, target = target);
            }
            self.ways_out.borrow_mut().insert(path.to_owned(), target);
        }
        Ok(())
    }

    pub fn push(&mut self, step: Step) -> Result<()> {
        let is_of_entry = step.as_edit().is_none_or(Edit::is_of_link);
        for path in step.paths() {
            if let Some(gone) = self.project_of(path).filter(|project| !project.is_dir()) {
                bail!("error.no_folder", folder = gone);
            }
            self.reach(path.parent().filter(|_| is_of_entry).unwrap_or(path))?;
        }
        if step.as_edit().is_none_or(|edit| edit.after.is_none()) {
            self.write_batch()?;
        }
        Disk::pretend(&mut self.disk, &step);
        match (self.steps.last_mut(), step) {
            (Some(Step::Edit(last)), Step::Edit(edit)) if last.path == edit.path && !edit.is_of_link() => {
                last.after = edit.after
            }
            (
                Some(Step::Edit(Edit { path, after: Some(folder @ Content::Folder(_)), .. })),
                Step::Edit(edit),
            ) if edit.path.starts_with(&path) => {
                folder.put(edit.path.strip_prefix(&path).unwrap_or(&edit.path), edit.after)
            }
            (_, step) => self.steps.push(step),
        }
        self.steps.pop_if(|last| last.as_edit().is_some_and(|edit| !edit.changes_something()));
        Ok(())
    }

    /// How many of the folders around `path` would have to be made. None may be a link to nowhere.
    fn missing_folders(&self, path: &Path) -> Result<usize> {
        let count =
            path.ancestors().skip(1).take_while(|folder| self.disk.kind(folder) == Kind::Missing).count();
        match path.ancestors().nth(count + 1).filter(|folder| self.disk.kind(folder) == Kind::Dangling) {
            Some(link) => bail!("error.link_to_nowhere", file = link),
            None => Ok(count),
        }
    }

    fn edit(&mut self, path: &Path, before: Option<Content>, after: Option<Content>) -> Result<()> {
        let own_folders = self.missing_folders(path)?;
        self.push(Step::Edit(Edit { path: path.to_owned(), before, after, own_folders }))
    }

    /// Puts a new entry at `path`. What stands there goes to the trash.
    pub fn create(&mut self, path: &Path, content: Content) -> Result<()> {
        self.delete(path)?;
        self.edit(path, None, Some(content))
    }

    /// Moves an entry to the trash. Of a link, only the link goes.
    pub fn delete(&mut self, path: &Path) -> Result<()> {
        self.delete_with_folders(path, 0)
    }

    /// The same, taking along up to `own_folders` enclosing folders that it leaves empty.
    pub(crate) fn delete_with_folders(&mut self, path: &Path, own_folders: usize) -> Result<()> {
        if self.disk.kind(path) == Kind::Missing || self.disk.link(path).is_some() || holds_credentials(path)
        {
            return self.remove(path);
        }
        let bin = self.trash.join(format!("{:016x}", fastrand::u64(..)));
        let to = bin.join(path.file_name().unwrap_or_default());
        self.push(Step::Move(Move { from: path.to_owned(), to, own_folders: [own_folders, 1] }))
    }

    /// Removes a link, or a file whose text history keeps.
    pub fn remove(&mut self, path: &Path) -> Result<()> {
        let before = match self.disk.link(path) {
            Some(target) => Some(Content::Link(target)),
            None => self.file(path)?,
        };
        self.edit(path, before, None)
    }

    pub(crate) fn move_entry(&mut self, from: &Path, to: &Path) -> Result<()> {
        if self.disk.kind(to) != Kind::Missing {
            bail!("error.exists", file = to);
        }
        match self.disk.link(from) {
            _ if self.disk.kind(from) == Kind::Missing => bail!("error.not_found", file = from),
            // A relative target would mean something else from the new place.
            Some(target) if target.is_relative() && from.parent() != to.parent() => {
                self.edit(to, None, Some(Content::Link(real_path(from))))?;
                self.remove(from)
            }
            _ => {
                let own_folders = [0, self.missing_folders(to)?];
                self.push(Step::Move(Move { from: from.to_owned(), to: to.to_owned(), own_folders }))
            }
        }
    }

    /// The file at `path` after the steps so far, through any link.
    pub fn file(&self, path: &Path) -> Result<Option<Content>> {
        Ok(self.disk.bytes(path)?.map(|bytes| Content::File { bytes, mode: self.disk.mode(path) }))
    }

    /// A file's text after the steps so far; empty if there is no file.
    pub fn text(&self, path: &Path) -> Result<String> {
        self.reach(path)?;
        Ok(self.disk.text(path)?.unwrap_or_default())
    }

    /// Writes a file through any link, refusing what Fermi could not parse.
    pub fn write(&mut self, path: &Path, text: &str) -> Result<()> {
        Self::check_parses(path, text)?;
        self.write_unchecked(path, text)
    }

    pub(crate) fn check_parses(path: &Path, text: &str) -> Result<()> {
        if let Some(fault) = is_json(path).then(|| JsonFile::parse(path, text).fault).flatten() {
            let (line, column) = (fault.position.line, fault.position.column);
            bail!("error.would_not_parse", line = line, column = column, cause = fault.cause);
        }
        Ok(())
    }

    /// For giving back what was there before.
    pub fn write_unchecked(&mut self, path: &Path, text: &str) -> Result<()> {
        if text.len() as u64 > TEXT_LIMIT {
            bail!("error.too_large", file = path, megabytes = TEXT_LIMIT / MEGABYTE);
        }
        let before = self.file(path)?;
        let old = before.as_ref().and_then(Content::bytes);
        if old == Some(text.as_bytes()) {
            return Ok(());
        }
        self.check_writable(path)?;
        let mode = self.mode_for(path, &String::from_utf8_lossy(old.unwrap_or_default()), text);
        self.edit(path, before, Some(Content::File { bytes: text.as_bytes().into(), mode }))
    }

    fn check_writable(&self, path: &Path) -> Result<()> {
        if self.disk.kind(path) == Kind::Dangling {
            bail!("error.link_to_nowhere", file = path);
        }
        if self.disk.mode(path).is_some_and(|mode| mode & 0o200 == 0) {
            bail!("error.read_only", file = path);
        }
        Ok(())
    }

    /// A file keeps its mode, unless it is to hold a secret that others could then read.
    fn mode_for(&mut self, path: &Path, before: &str, after: &str) -> Option<u32> {
        let mode = self.disk.mode(path);
        let gains_secret = !holds_credentials(path)
            && is_json(path)
            && self.project_of(path).is_none()
            && !self.redactor.gained(before, after, TextKind::Configuration).is_empty();
        if gains_secret {
            self.note_once(text!("effect.secret_in_file", file = path));
        }
        let is_private = gains_secret || holds_credentials(path);
        let may_be_open = !platform::OS.has_modes() || mode.is_none_or(platform::others_can_read);
        if is_private && may_be_open { Some(OWNER_ONLY) } else { mode }
    }

    pub(crate) fn make_owner_only(&mut self, path: &Path) -> Result<()> {
        let bytes = self.disk.bytes(path)?.ok_or_else(|| error!("error.not_found", file = path))?;
        self.edit(path, self.file(path)?, Some(Content::File { bytes, mode: Some(OWNER_ONLY) }))
    }

    pub(crate) fn set_yaml(&mut self, path: &Path, key: &str, value: Option<&Value>) -> Result<()> {
        let edited = yaml::set(&self.text(path)?, key, value);
        self.write(path, &edited.ok_or_else(|| error!("error.yaml_layout", file = path))?)
    }
}
