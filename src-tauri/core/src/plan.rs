//! A finished draft, with its consequences and its diff.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::time::Duration;

use serde::Serialize;
use similar::{ChangeTag, TextDiff};
use ts_rs::TS;

use crate::files::content::real_path;
use crate::files::{Content, Draft, Edit, holds_credentials, is_json, is_named, utf8};
use crate::layout::digest;
use crate::problem::Severity;
use crate::report::Startup;
use crate::secrets::Mask;
use crate::settings::words;
use crate::{Report, Result, Text, powers};

const FILES_SHOWN: usize = 40;
const LINES_SHOWN: usize = 2000;

pub struct Plan {
    pub summary: Text,
    pub edits: Vec<Edit>,
    /// Reasons to ask first.
    pub cautions: Vec<Text>,
    pub notes: Vec<Text>,
    /// Why Fermi, which starts now, would then not start.
    pub breaks: Option<Text>,
    /// Where a link in a project sends a write that leaves it.
    pub leaves_project: Option<Text>,
    pub undoes: Option<String>,
}

impl Plan {
    pub fn new(draft: Draft, summary: Text, mask: &mut Mask) -> Result<Self> {
        let (before, after) = (draft.report.clone(), draft.resolve());
        after.secrets().for_each(|secret| mask.learn(secret));
        if draft.undoes.is_none() {
            keep_secrets_out_of_projects(&draft, mask)?;
        }
        let leaves_project = link_out_of_project(&draft);
        let breaks =
            after.obstacle().filter(|_| after.startup == Startup::Crash && before.startup != Startup::Crash);
        let breaks = breaks.map(|problem| text!("effect.breaks", cause = problem.message));

        let Draft { edits, mut cautions, mut notes, picks_model, undoes, .. } = draft;
        cautions.extend(leaves_project.iter().chain(&breaks).cloned());
        cautions.extend(powers::gained(&before, &after).into_iter().map(|power| power.words));
        match (before.startup, after.startup) {
            (Startup::Ready, Startup::Setup) => cautions.push(text!("effect.needs_setup")),
            (Startup::Setup | Startup::Crash, Startup::Ready) => notes.push(text!("effect.ready")),
            (Startup::Ready, Startup::Ready) if !picks_model => cautions.extend(other_model(&before, &after)),
            _ => {}
        }
        let known: HashSet<&str> = before.problems.iter().map(|problem| problem.id.as_str()).collect();
        let new = after
            .problems
            .iter()
            .filter(|problem| problem.severity != Severity::Note && !known.contains(problem.id.as_str()));
        notes.extend(
            new.filter(|problem| !problem.stops_fermi).take(3).map(|problem| problem.message.clone()),
        );
        Ok(Self { summary, edits, cautions, notes, breaks, leaves_project, undoes })
    }

    /// Stands for the cautions, so that a yes covers only what the user saw.
    pub fn question(&self) -> String {
        digest(format!("{:?}", self.cautions).as_bytes())
    }

    /// Fermi rereads permission rules at each check, and all else only when it starts.
    pub fn needs_restart(&self) -> bool {
        self.edits.iter().any(|edit| !is_named(&edit.path, "permissions.json"))
    }
}

fn other_model(before: &Report, after: &Report) -> Option<Text> {
    let (old, new) = (before.start.model.as_ref()?, after.start.model.as_ref()?);
    let level = words::level(&after.start.level);
    (old.name != new.name || before.start.level != after.start.level)
        .then(|| text!("effect.model", model = new.label, level = level))
}

pub fn link_out_of_project(draft: &Draft) -> Option<Text> {
    draft.edits.iter().find_map(|edit| {
        let (project, target) = (draft.project_of(&edit.path)?, edit.real_path());
        (!target.starts_with(real_path(project)))
            .then(|| text!("effect.leaves_project", file = edit.path, target = target))
    })
}

type Sides<'a> = [Option<&'a Content>; 2];

/// Each file or link that an edit touches, before and after.
fn touched(edit: &Edit) -> BTreeMap<std::path::PathBuf, Sides<'_>> {
    let mut touched: BTreeMap<_, Sides> = BTreeMap::new();
    for (side, content) in [&edit.before, &edit.after].into_iter().enumerate() {
        for (path, leaf) in content.iter().flat_map(|content| content.leaves(&edit.path)) {
            touched.entry(path).or_default()[side] = Some(leaf);
        }
    }
    touched
}

fn keep_secrets_out_of_projects(draft: &Draft, mask: &mut Mask) -> Result<()> {
    let is_configuration = |path: &Path| {
        ["settings.json", ".mcp.json", "hook.json", "permissions.json"]
            .iter()
            .any(|name| is_named(path, name))
    };
    let in_projects = draft.edits.iter().filter(|edit| draft.project_of(&edit.path).is_some());
    for (path, sides) in in_projects.flat_map(touched).filter(|(path, _)| is_configuration(path)) {
        let [before, after] =
            sides.map(|side| String::from_utf8_lossy(side.and_then(Content::bytes).unwrap_or_default()));
        if mask.secrets_in(&after).iter().any(|secret| !before.contains(secret)) {
            bail!("error.secret_in_project", file = path);
        }
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LineKind {
    Same,
    Added,
    Removed,
    /// Lines that are left out.
    Gap,
}

#[derive(Serialize, TS)]
pub struct DiffLine {
    pub kind: LineKind,
    pub text: String,
}

#[derive(Serialize, TS)]
pub struct FileDiff {
    pub path: String,
    /// What happens that the lines do not show.
    pub remark: Option<Text>,
    pub lines: Vec<DiffLine>,
}

/// The edits as masked diffs.
pub fn diffs(edits: &[Edit], mask: &mut Mask) -> Vec<FileDiff> {
    let mut files = Vec::new();
    for edit in edits {
        let is_file = edit.before.as_ref().and_then(Content::bytes).is_some();
        files.extend(touched(edit).into_iter().filter(|(_, [before, after])| before != after || is_file));
    }
    let more = files.len().saturating_sub(FILES_SHOWN);
    let mut diffs: Vec<_> =
        files.into_iter().take(FILES_SHOWN).map(|(path, sides)| diff(&path, sides, mask)).collect();
    diffs.extend((more > 0).then(|| FileDiff {
        path: String::new(),
        remark: Some(text!("diff.more", count = more)),
        lines: Vec::new(),
    }));
    diffs
}

fn diff(path: &Path, sides: Sides, mask: &mut Mask) -> FileDiff {
    let remark = match sides {
        [None, _] => Some(text!("diff.created")),
        [_, None] => Some(text!("diff.deleted")),
        [before, after] if before == after => Some(text!("diff.mode")),
        _ => None,
    };
    let [before, after] = sides.map(|side| match side {
        Some(Content::Link(target)) => format!("→ {}", target.display()),
        _ => match side.and_then(Content::bytes).and_then(|bytes| utf8(path, bytes).ok()) {
            Some(text) if holds_credentials(path) && !is_json(path) => mask.env_file(text),
            Some(text) if is_json(path) => mask.text(text),
            Some(text) => mask.prose(text),
            None => String::new(),
        },
    });
    let diff = TextDiff::configure().timeout(Duration::from_millis(200)).diff_lines(&before, &after);
    let gap = || DiffLine { kind: LineKind::Gap, text: String::new() };
    let mut lines = Vec::new();
    for group in diff.grouped_ops(if holds_credentials(path) { 0 } else { 2 }) {
        lines.extend((!lines.is_empty()).then(gap));
        lines.extend(group.iter().flat_map(|step| diff.iter_changes(step)).map(|line| DiffLine {
            kind: match line.tag() {
                ChangeTag::Equal => LineKind::Same,
                ChangeTag::Insert => LineKind::Added,
                ChangeTag::Delete => LineKind::Removed,
            },
            text: line.value().trim_end_matches(['\r', '\n']).replace('\u{feff}', "⟨BOM⟩"),
        }));
    }
    if lines.len() > LINES_SHOWN {
        lines.truncate(LINES_SHOWN);
        lines.push(gap());
    }
    FileDiff { path: path.display().to_string(), remark, lines }
}
