//! Steps as the user sees them: the lines that change, without their secrets.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use base::secrets::{Redactor, hidden};
use base::{Text, text};
use files::env::value_ranges;
use files::step::net;
use files::{Content, Edit, Move, Step, holds_credentials, is_json, utf8};
use serde::Serialize;
use similar::{ChangeTag, TextDiff};
use ts_rs::TS;

use crate::scrub::{has_gap, text_kind_of, with_gaps_as};

const FILES_SHOWN: usize = 40;
const LINES_SHOWN: usize = 2000;

/// How a line of a diff is drawn.
#[derive(Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LineKind {
    Same,
    Added,
    Removed,
    /// Lines that are left out.
    Gap,
}

/// A line for display, with its secrets hidden.
#[derive(Serialize, TS)]
pub struct DiffLine {
    pub kind: LineKind,
    pub text: String,
}

/// What a change does to one file, for display.
#[derive(Serialize, TS)]
pub struct FileDiff {
    pub path: String,
    /// What happens that the lines do not show.
    pub remark: Option<Text>,
    pub lines: Vec<DiffLine>,
}

impl FileDiff {
    pub fn remark(path: &Path, remark: Text) -> Self {
        Self { path: path.display().to_string(), remark: Some(remark), lines: Vec::new() }
    }
}

type Sides<'a> = [Option<&'a Content>; 2];

/// Each file or link that an edit touches, before and after.
fn touched(edit: &Edit) -> BTreeMap<PathBuf, Sides<'_>> {
    let mut touched: BTreeMap<_, Sides> = BTreeMap::new();
    for (side, content) in [&edit.before, &edit.after].into_iter().enumerate() {
        for (path, leaf) in content.iter().flat_map(|content| content.leaves(&edit.path)) {
            touched.entry(path).or_default()[side] = Some(leaf);
        }
    }
    touched
}

/// The net effect of the steps on each file, with secrets hidden.
pub fn diffs(steps: &[Step], trash: &Path, redactor: &Redactor) -> Vec<FileDiff> {
    let steps = net(steps);
    let moves = steps.iter().filter_map(|step| match step {
        Step::Move(Move { from, to, .. }) if to.starts_with(trash) => {
            Some(FileDiff::remark(from, text!("diff.trashed")))
        }
        Step::Move(Move { from, to, .. }) if from.starts_with(trash) => {
            Some(FileDiff::remark(to, text!("diff.recovered")))
        }
        Step::Move(Move { from, to, .. }) => Some(FileDiff::remark(from, text!("diff.moved", file = to))),
        Step::Edit(_) => None,
    });
    let (moves, files): (Vec<_>, Vec<_>) =
        (moves.collect(), steps.iter().filter_map(Step::as_edit).flat_map(touched).collect());
    let more = (moves.len() + files.len()).saturating_sub(FILES_SHOWN);
    let files = files.into_iter().map(|(path, sides)| diff(&path, sides, redactor));
    let rest = (more > 0).then(|| FileDiff::remark(Path::new(""), text!("diff.more", count = more)));
    moves.into_iter().chain(files).take(FILES_SHOWN).chain(rest).collect()
}

/// With as many lines as `text` has.
fn shown(path: &Path, text: &str, redactor: &Redactor) -> String {
    if !holds_credentials(path) || is_json(path) {
        return with_gaps_as(&redactor.hide(text, text_kind_of(path)), &hidden(""));
    }
    let (mut shown, mut done) = (String::new(), 0);
    for range in value_ranges(text) {
        let (lead, value) = (&text[done..range.start], &text[range.clone()]);
        let is_remark = lead.trim_end_matches([' ', '\t']).ends_with('#');
        shown.push_str(lead);
        shown.push_str(&match value {
            _ if has_gap(value) => hidden(""),
            _ if is_remark => redactor.text(value),
            _ => hidden(value),
        });
        done = range.end;
    }
    shown + &text[done..]
}

fn diff(path: &Path, sides: Sides, redactor: &Redactor) -> FileDiff {
    let remark = match sides {
        [None, _] => Some(text!("diff.created")),
        [_, None] => Some(text!("diff.deleted")),
        [before, after] if before == after => Some(text!("diff.mode")),
        _ => None,
    };
    let texts = sides.map(|side| match side {
        Some(Content::Link(target)) => format!("→ {}", target.display()),
        _ => side
            .and_then(Content::bytes)
            .and_then(|bytes| utf8(path, bytes).ok())
            .unwrap_or_default()
            .to_owned(),
    });
    // The real lines are compared, since two secrets may look the same once hidden.
    let shown = texts.each_ref().map(|text| shown(path, text, redactor));
    let [[before, after], [shown_before, shown_after]] = [&texts, &shown]
        .map(|pair| pair.each_ref().map(|text| text.split_inclusive('\n').collect::<Vec<_>>()));
    let diff = TextDiff::configure().timeout(Duration::from_millis(200)).diff_slices(&before, &after);
    let gap = || DiffLine { kind: LineKind::Gap, text: String::new() };
    let mut lines = Vec::new();
    for group in diff.grouped_ops(if holds_credentials(path) { 0 } else { 2 }) {
        lines.extend((!lines.is_empty()).then(gap));
        for line in group.iter().flat_map(|step| diff.iter_changes(step)).take(LINES_SHOWN + 1) {
            let (kind, side, index) = match line.tag() {
                ChangeTag::Equal => (LineKind::Same, &shown_after, line.new_index()),
                ChangeTag::Insert => (LineKind::Added, &shown_after, line.new_index()),
                ChangeTag::Delete => (LineKind::Removed, &shown_before, line.old_index()),
            };
            let text = index.and_then(|index| side.get(index)).unwrap_or(&"");
            let text = text.trim_end_matches(['\r', '\n']).replace('\u{feff}', "⟨BOM⟩");
            lines.push(DiffLine { kind, text });
        }
    }
    if lines.len() > LINES_SHOWN {
        lines.truncate(LINES_SHOWN);
        lines.push(gap());
    }
    FileDiff { path: path.display().to_string(), remark, lines }
}
