//! Files opened as text in the editor.

use std::path::PathBuf;

use base::{Result, bail, error};
use files::merge::for_editing;
use files::{Content, Edit, Step, is_editable};
use serde::Serialize;
use ts_rs::TS;

use crate::problem::Problem;
use crate::snapshot::links;
use crate::{FileRef, Report, Snapshot};

/// A file's real text, for the editor.
#[derive(Serialize, TS)]
pub struct Document {
    pub file: FileRef,
    pub text: String,
    pub exists: bool,
}

/// An id stands only for a file that Fermi's configuration led us to.
pub fn path_of(report: &Report, id: &str) -> Result<PathBuf> {
    report.snapshot.disk.find(|path| FileRef::id_of(path) == id).ok_or_else(|| error!("error.unknown_file"))
}

/// The path that has this id, unless the editor may not open it.
pub fn editable_path(report: &Report, id: &str) -> Result<PathBuf> {
    let path = path_of(report, id)?;
    if is_editable(&path) { Ok(path) } else { bail!("error.unknown_file") }
}

/// The file's real text. What lies beyond a link out of the project is read only with `follow_link`.
pub fn open(report: &Report, id: &str, follow_link: bool) -> Result<Document> {
    let path = editable_path(report, id)?;
    let is_withheld = |target: &PathBuf| !follow_link || links::holds_keys(&report.snapshot.layout, target);
    report.snapshot.refuse(&path, report.snapshot.way_out(&path).filter(is_withheld))?;
    let stored = report.snapshot.disk.text(&path)?;
    Ok(Document {
        file: FileRef::new(&path),
        exists: stored.is_some(),
        text: for_editing(stored.as_deref().unwrap_or_default()),
    })
}

/// The problems that a file would have with this text.
pub fn check(report: &Report, id: &str, text: &str) -> Result<Vec<Problem>> {
    let path = editable_path(report, id)?;
    let mode = report.snapshot.disk.mode(&path);
    let after = Some(Content::File { bytes: text.as_bytes().into(), mode });
    let disk = report.snapshot.disk.with(&[Step::Edit(Edit { path, before: None, after, own_folders: 0 })]);
    let tried = Report::resolve(Snapshot { disk, ..report.snapshot.clone() });
    Ok(tried.problems.into_iter().filter(|problem| problem.file.id == id).collect())
}
