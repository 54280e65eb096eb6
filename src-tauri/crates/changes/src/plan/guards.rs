//! What a change would bring into a project's files, which may be committed and read by anyone.

use std::path::{Path, PathBuf};

use base::secrets::TextKind;
use base::{Text, message, text};
use files::step::net;
use files::{Content, Disk, Edit, Kind, Move, Step, holds_credentials, is_named};

use crate::Draft;

/// Of a folder that moves into a project, this many entries are read.
const MOST_READ: usize = 10_000;

pub(crate) enum Exposure {
    /// A secret in one of Fermi's settings files, where it need never be.
    Refused(PathBuf),
    /// The user may know better.
    Asked(Text),
}

pub(crate) fn refuses_secret(draft: &Draft) -> bool {
    !exposures(draft).is_empty()
}

pub(crate) fn exposures(draft: &Draft) -> Vec<Exposure> {
    let mut found = Vec::new();
    for step in net(draft.steps()) {
        match &step {
            Step::Edit(Edit { path, before, after: Some(after), .. }) if draft.project_of(path).is_some() => {
                let before = before.as_ref().and_then(Content::bytes).unwrap_or_default();
                let files =
                    after.leaves(path).into_iter().filter_map(|(path, leaf)| Some((path, leaf.bytes()?)));
                found.extend(files.filter_map(|(path, after)| exposure(draft, &path, before, after)));
            }
            // What comes back from the trash was there before.
            Step::Move(Move { from, to, .. })
                if draft.project_of(to).is_some_and(|own| draft.project_of(from) != Some(own))
                    && !draft.is_in_trash(from) =>
            {
                found.extend(moved_exposures(draft, to));
            }
            _ => {}
        }
    }
    found
}

fn moved_exposures(draft: &Draft, folder: &Path) -> Vec<Exposure> {
    // A view of its own, since these files are not ones that Fermi reads.
    let disk = std::sync::Arc::new(Disk::default()).with(draft.steps());
    let (mut found, mut todo) = (Vec::new(), std::collections::VecDeque::from([folder.to_owned()]));
    for _ in 0..MOST_READ {
        let Some(path) = todo.pop_front() else { return found };
        match disk.kind(&path) {
            _ if disk.link(&path).is_some() => {}
            Kind::Folder => {
                todo.extend(disk.list(&path).unwrap_or_default().iter().map(|name| path.join(name)))
            }
            Kind::File => {
                let bytes = disk.bytes(&path).ok().flatten().unwrap_or_default();
                found.extend(exposure(draft, &path, &[], &bytes));
            }
            _ => {}
        }
    }
    found.push(Exposure::Asked(text!("effect.too_many_to_check", folder = folder)));
    found
}

fn exposure(draft: &Draft, path: &Path, before: &[u8], after: &[u8]) -> Option<Exposure> {
    let asked = |key| Some(Exposure::Asked(text!(key, file = path)));
    if holds_credentials(path) && before != after && !after.trim_ascii().is_empty() {
        return asked(message!("effect.shares_keys"));
    }
    let (before, after) = (String::from_utf8_lossy(before), str::from_utf8(after).ok()?);
    let is_fermis = ["settings.json", ".mcp.json", "hook.json", "permissions.json"]
        .iter()
        .any(|name| is_named(path, name));
    let kind = if is_fermis { TextKind::Configuration } else { TextKind::Prose };
    let gained = draft.redactor.gained(&before, after, kind);
    match gained.iter().any(|span| span.is_sure) {
        true if is_fermis && draft.undoes.is_none() => Some(Exposure::Refused(path.to_owned())),
        _ if gained.is_empty() => None,
        _ => asked(message!("effect.may_share_secret")),
    }
}
