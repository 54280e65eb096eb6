//! The edits that a change would make, gathered without touching the disk.
//!
//! They are committed in the order in which their files were first edited, so a change writes
//! first what the rest depends on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::jsonc::{self, JsonFile, edit};
use super::merge::Merger;
use super::{Content, Disk, Edit, Kind, TEXT_LIMIT, holds_credentials, is_json, yaml};
use crate::platform::OWNER_ONLY;
use crate::{Layout, Report, Result, Snapshot, Text, secrets};

#[derive(Clone)]
pub struct Draft {
    /// Things as they stand before any edit.
    pub report: Arc<Report>,
    pub edits: Vec<Edit>,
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
    /// The history entry that this takes back.
    pub undoes: Option<String>,
    disk: Arc<Disk>,
}

impl Draft {
    pub fn new(report: Arc<Report>) -> Self {
        Self {
            disk: report.snapshot.disk.clone(),
            report,
            edits: Vec::new(),
            cautions: Vec::new(),
            notes: Vec::new(),
            picks_model: false,
            overwrite: false,
            other_projects: Vec::new(),
            undoes: None,
        }
    }

    pub fn layout(&self) -> &Layout {
        &self.report.snapshot.layout
    }

    /// The disk with the edits so far.
    pub fn disk(&self) -> &Disk {
        &self.disk
    }

    /// What Fermi would do after the edits so far.
    pub fn resolve(&self) -> Arc<Report> {
        if self.edits.is_empty() {
            return self.report.clone();
        }
        Arc::new(Report::resolve(Snapshot { disk: self.disk.clone(), ..self.report.snapshot.clone() }))
    }

    /// The project that `path` belongs to. Its files may be shared, and may be a stranger's.
    pub fn project_of(&self, path: &Path) -> Option<&Path> {
        let layout = self.layout();
        let mut projects = layout.project.iter().chain(&self.other_projects);
        projects
            .find(|project| path.starts_with(project) && !path.starts_with(layout.fermi()))
            .map(PathBuf::as_path)
    }

    pub fn push(&mut self, edit: Edit) {
        if let Some(earlier) = self.edits.iter_mut().find(|earlier| edit.path.starts_with(&earlier.path)) {
            match edit.path.strip_prefix(&earlier.path) {
                Ok(inner) if inner != Path::new("") => {
                    earlier.after.get_or_insert(Content::Folder(Default::default())).put(inner, edit.after);
                }
                _ => earlier.after = edit.after,
            }
        } else {
            self.edits.retain(|earlier| !earlier.path.starts_with(&edit.path));
            self.edits.push(edit);
        }
        self.edits.retain(Edit::changes_something);
        self.disk = self.report.snapshot.disk.with(&self.edits);
    }

    fn edit(&mut self, path: &Path, before: Option<Content>, after: Option<Content>) {
        let own_folders =
            path.ancestors().skip(1).take_while(|folder| folder.symlink_metadata().is_err()).count();
        self.push(Edit { path: path.to_owned(), before, after, own_folders });
    }

    /// Replaces or removes a whole entry: a file, a link itself, or a folder with all in it.
    pub fn put(&mut self, path: &Path, content: Option<Content>) -> Result<()> {
        self.edit(path, Content::read(path)?, content);
        Ok(())
    }

    /// An entry as it stands after the edits so far.
    pub fn entry(&self, path: &Path) -> Result<Content> {
        let edited = self.edits.iter().find(|edit| edit.path == path);
        let mut content = match edited {
            Some(edit) => edit.after.clone(),
            None => Content::read(path)?,
        };
        for edit in &self.edits {
            if let (Ok(inner), Some(content)) = (edit.path.strip_prefix(path), &mut content) {
                content.put(inner, edit.after.clone());
            }
        }
        content.ok_or_else(|| error!("error.not_found", file = path))
    }

    pub fn move_entry(&mut self, from: &Path, to: &Path) -> Result<()> {
        if self.disk.kind(to) != Kind::Missing {
            bail!("error.exists", file = to);
        }
        let content = match self.entry(from)? {
            // A relative target would mean something else from the new place.
            Content::Link(_) => Content::Link(super::content::real_path(from)),
            other => other,
        };
        self.put(to, Some(content))?;
        self.put(from, None)
    }

    /// A file's text after the edits so far; empty if there is no file.
    pub fn text(&self, path: &Path) -> Result<String> {
        Ok(self.disk.text(path)?.unwrap_or_default())
    }

    /// Writes a file through any link, refusing what Fermi could not parse.
    pub fn write(&mut self, path: &Path, text: &str) -> Result<()> {
        if let Some(fault) = is_json(path).then(|| JsonFile::parse(path, text).fault).flatten() {
            let (line, column) = (fault.position.line, fault.position.column);
            bail!("error.would_not_parse", line = line, column = column, cause = fault.cause);
        }
        self.write_unchecked(path, text)
    }

    /// For giving back what was there before, and for trying text that is still being typed.
    pub fn write_unchecked(&mut self, path: &Path, text: &str) -> Result<()> {
        if text.len() as u64 > TEXT_LIMIT {
            bail!("error.too_large", file = path, megabytes = TEXT_LIMIT / super::MEGABYTE);
        }
        if self.disk.bytes(path)?.is_some_and(|bytes| *bytes == *text.as_bytes()) {
            return Ok(());
        }
        let mode = self.disk.mode(path);
        if mode.is_some_and(|mode| mode & 0o200 == 0) {
            bail!("error.read_only", file = path);
        }
        let is_secret = holds_credentials(path) || (is_json(path) && !secrets::find(text).is_empty());
        self.replace_file(path, text.as_bytes().into(), if is_secret { Some(OWNER_ONLY) } else { mode })
    }

    pub fn make_owner_only(&mut self, path: &Path) -> Result<()> {
        let bytes = self.disk.bytes(path)?.ok_or_else(|| error!("error.not_found", file = path))?;
        self.replace_file(path, bytes, Some(OWNER_ONLY))
    }

    fn replace_file(&mut self, path: &Path, bytes: Arc<[u8]>, mode: Option<u32>) -> Result<()> {
        let real = &self.report.snapshot.disk;
        let before = real.bytes(path)?.map(|bytes| Content::File { bytes, mode: real.mode(path) });
        self.edit(path, before, Some(Content::File { bytes, mode }));
        Ok(())
    }

    /// A JSON file that may be edited. One that does not parse is only ever repaired, on purpose.
    pub fn json(&self, path: &Path) -> Result<Arc<JsonFile>> {
        self.text(path)?;
        let file = self.disk.json(path);
        if let Some(fault) = &file.fault {
            let (line, column) = (fault.position.line, fault.position.column);
            bail!("error.broken_file", file = path, line = line, column = column, cause = fault.cause);
        }
        Ok(file)
    }

    fn edit_json(&mut self, path: &Path, change: impl FnOnce(&JsonFile) -> String) -> Result<()> {
        let file = self.json(path)?;
        let edited = change(&file);
        if edited == file.text { Ok(()) } else { self.write(path, &edited) }
    }

    pub fn set_json(&mut self, path: &Path, keys: &[&str], value: impl Into<Value>) -> Result<()> {
        let value = value.into();
        self.edit_json(path, |file| edit::patch(&file.text, keys, file.get(keys), Some(&value)))
    }

    /// Also removes the top-level object that held the key, if nothing at all is left in it.
    pub fn remove_json(&mut self, path: &Path, keys: &[&str]) -> Result<()> {
        self.edit_json(path, |file| {
            let text = edit::patch(&file.text, keys, file.get(keys), None);
            let Some([parent, _]) = file.get(keys).map(|_| keys) else { return text };
            edit::remove_if_bare(&text, parent)
        })
    }

    pub fn rename_json(&mut self, path: &Path, keys: &[&str], name: &str) -> Result<()> {
        self.edit_json(path, |file| edit::rename(&file.text, keys, name))
    }

    /// What a form saves: `theirs`, the entry as it stands now, with what the user changed from `was` to `now`.
    pub fn merged(&self, path: &Path, [was, now, theirs]: [Option<&Value>; 3]) -> Result<Option<Value>> {
        let merger = Merger { overwrite: self.overwrite, container_depth: 1 };
        merger.values(&[""], [was, now, theirs]).map_err(|keys| {
            let keys: Vec<&str> = keys[1..].iter().map(String::as_str).collect();
            let shown = |side: Option<&Value>| side.and_then(|side| jsonc::get(side, &keys)).cloned();
            clash(path, &keys.join("."), shown(now), shown(theirs))
        })
    }

    /// Saves a form over the entry at `keys`, touching only the fields that the user changed.
    pub fn save_form(&mut self, path: &Path, keys: &[&str], [was, now, theirs]: [&Value; 3]) -> Result<()> {
        let merged = self.merged(path, [was, now, theirs].map(Some))?;
        self.edit_json(path, |file| edit::patch(&file.text, keys, Some(theirs), merged.as_ref()))
    }

    pub fn set_yaml(&mut self, path: &Path, key: &str, value: Option<&Value>) -> Result<()> {
        let edited = yaml::set(&self.text(path)?, key, value);
        self.write(path, &edited.ok_or_else(|| error!("error.yaml_layout", file = path))?)
    }
}

pub fn clash(path: &Path, field: &str, mine: Option<Value>, theirs: Option<Value>) -> crate::Error {
    // As a field of an object, a secret keeps the name by which masking knows it.
    let shown = |side: Option<Value>| match side {
        Some(value) if field.is_empty() => Text::verbatim(&jsonc::plain(&value)),
        Some(value) => Text::verbatim(&format!("{}: {value}", Value::from(field))),
        None => text!("word.not_set"),
    };
    error!("error.clash", file = path, mine = shown(mine), theirs = shown(theirs))
}
