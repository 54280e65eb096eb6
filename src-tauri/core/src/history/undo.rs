//! Taking a change back, keeping the later ones where they do not overlap.

use serde_json::Value;

use super::{Entry, History};
use crate::files::jsonc::{JsonFile, edit, same};
use crate::files::merge::Merger;
use crate::files::{Content, Draft, Edit, holds_credentials, is_json, is_named, utf8};
use crate::{Result, Text};

/// Takes back the newest change of ours that still stands.
pub fn latest(draft: &mut Draft, history: &History) -> Result<Text> {
    let entry = history.entries().find(|entry| !entry.outside && !entry.undone && entry.undoes.is_none());
    undo(draft, history, &entry.ok_or_else(|| error!("error.nothing_to_undo"))?)
}

pub fn undo(draft: &mut Draft, history: &History, entry: &Entry) -> Result<Text> {
    draft.undoes = Some(entry.id.clone());
    draft.picks_model = true;
    let edits = history.edits(entry)?;
    for file in entry.files.iter().filter(|file| !edits.iter().any(|edit| edit.path == **file)) {
        draft.cautions.push(text!("effect.cannot_restore", file = file));
    }
    for edit in edits.iter().rev() {
        revert(draft, edit.reversed())?;
    }
    Ok(text!(if draft.edits.is_empty() { "did.undid_nothing" } else { "did.undid" }, change = entry.summary))
}

fn revert(draft: &mut Draft, wanted: Edit) -> Result<()> {
    let path = &wanted.path.clone();
    let current = Content::read(&wanted.real_path())?;
    if current == wanted.before {
        let changed_mode = wanted.before.as_ref().and_then(Content::mode);
        let mut edit = Edit { before: current, ..wanted };
        // The mode goes back only if the change set it.
        if let Some(Content::File { mode, .. }) = &mut edit.after
            && *mode == changed_mode
        {
            *mode = edit.before.as_ref().and_then(Content::mode).or(Some(crate::platform::OWNER_ONLY));
        }
        draft.push(edit);
        return Ok(());
    }
    if current == wanted.after {
        return Ok(());
    }
    // Tokens are spent by use: one that has been replaced must never come back.
    if is_named(path, "oauth.json") {
        draft.cautions.push(text!("effect.cannot_restore", file = path));
        return Ok(());
    }
    let text = |side: &Option<Content>| match side {
        Some(content) => Some(utf8(path, content.bytes()?).ok()?.to_owned()),
        None => Some(String::new()),
    };
    let texts = text(&wanted.before).zip(text(&wanted.after)).zip(text(&current));
    let merged =
        texts.and_then(|((base, mine), theirs)| merged(path, [&base, &mine, &theirs], draft.overwrite));
    match merged {
        Some(text) => draft.write_unchecked(path, &text),
        None if draft.overwrite && !holds_credentials(path) => {
            draft.push(Edit { before: current, ..wanted });
            Ok(())
        }
        None => bail!("error.undo_overlaps", file = path),
    }
}

fn merged(
    path: &std::path::Path,
    texts @ [base, mine, theirs]: [&str; 3],
    overwrite: bool,
) -> Option<String> {
    if is_named(path, ".env") {
        return merged_variables(texts, overwrite);
    }
    let by_lines = diffy::merge(base, mine, theirs).ok();
    let parsed = |text: &str| {
        Some(JsonFile::parse(path, text))
            .filter(|file| is_json(path) && file.fault.is_none())
            .map(|file| file.value)
    };
    let [Some(base), Some(mine), Some(current)] = texts.map(parsed) else { return by_lines };
    let merger = Merger { overwrite, container_depth: 1 };
    let mut value: Value = merger.values(&[], [Some(&base), Some(&mine), Some(&current)]).ok()??;
    if is_named(path, "permissions.json") {
        value["version"] = 1.into();
    }
    // Merging lines gives back the old spelling and order, but only its meaning can be trusted.
    let exact = by_lines.filter(|text| parsed(text).is_some_and(|merged| same(&merged, &value)));
    Some(exact.unwrap_or_else(|| edit::set(theirs, &[], Some(&value))))
}

fn merged_variables(texts: [&str; 3], overwrite: bool) -> Option<String> {
    let [base, mine, mut file] = texts.map(crate::env::file::EnvFile::parse);
    for (name, _) in base.assignments().chain(mine.assignments()) {
        let (was, wanted) = (base.get(name), mine.get(name));
        if was != wanted && file.get(name) != wanted {
            if file.get(name) != was && !overwrite {
                return None;
            }
            file.text = wanted.map_or_else(|| file.without(name), |value| file.with(name, value));
        }
    }
    Some(file.text)
}
