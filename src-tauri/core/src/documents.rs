//! Files opened as text in the editor.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::draft::Draft;
use crate::files::merge::{for_editing, keep_both, with_line_ends_of};
use crate::files::{Content, Edit, Step, holds_credentials};
use crate::layout::FileRef;
use crate::problem::Problem;
use crate::{Report, Result, Snapshot, Text, links};

#[derive(Serialize, TS)]
pub struct Document {
    pub file: FileRef,
    pub text: String,
    pub exists: bool,
}

pub fn is_editable(path: &Path) -> bool {
    let has_text_ending = path
        .extension()
        .is_some_and(|ending| ["json", "md", "yaml", "txt"].iter().any(|known| ending == *known));
    has_text_ending && !holds_credentials(path)
}

/// An id stands only for a file that Fermi's configuration led us to.
pub fn path_of(report: &Report, id: &str) -> Result<PathBuf> {
    report.snapshot.disk.find(|path| FileRef::id_of(path) == id).ok_or_else(|| error!("error.unknown_file"))
}

fn editable_path(report: &Report, id: &str) -> Result<PathBuf> {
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

/// The same without its secrets, for a file that is only looked at.
pub fn preview(report: &Report, id: &str, follow_link: bool) -> Result<Document> {
    let document = open(report, id, follow_link)?;
    Ok(Document { text: report.redactor.text(&document.text), ..document })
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

#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum DocumentChange {
    /// `base` is the text that the user began from. With `keep_both`, edits made meanwhile are joined with theirs.
    Save {
        id: String,
        base: String,
        text: String,
        keep_both: bool,
    },
    Delete {
        id: String,
    },
}

impl DocumentChange {
    pub fn plan(&self, draft: &mut Draft) -> Result<Text> {
        let (Self::Save { id, .. } | Self::Delete { id }) = self;
        let path = editable_path(&draft.report, id)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let Self::Save { base, text, keep_both: joins, .. } = self else {
            draft.delete(&path)?;
            draft.cautions.push(text!("effect.deletes", name = name));
            return Ok(text!("did.removed", name = name));
        };
        let stored = draft.text(&path)?;
        let theirs = for_editing(&stored);
        let text = match theirs == *base || theirs == *text || draft.overwrite {
            true => text.clone(),
            false if *joins => keep_both(base, text, &theirs),
            false => bail!("error.both_changed", file = path),
        };
        draft.write(&path, &with_line_ends_of(&stored, &text))?;
        crate::agents::change::refuse_new_faults(draft)?;
        Ok(text!("did.edited", name = name))
    }
}
