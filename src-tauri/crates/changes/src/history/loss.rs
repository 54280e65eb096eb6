//! What Fermi's own saves drop from the global settings, and putting it back.

use std::path::Path;

use base::{Result, Text, bail, text};
use fermi::Report;
use fermi::problem::{Area, Problem, Remedy};
use fermi::settings::table::Setting;
use files::jsonc::{self, JsonFile, edit, entries, same_if_any};
use files::{Content, Step};
use serde_json::Value;

use super::record::Recalled;
use super::undo::write_with_gaps;
use super::{Entry, History};
use crate::Draft;

fn survives_a_save(key: &str) -> bool {
    key != "copy_on_select" && Setting::top_level_keys().any(|known| known == key)
}

/// Names the top-level keys that an outside edit changed.
pub fn summary(path: &Path, texts: [&str; 2]) -> Text {
    let [before, after] = texts.map(|text| JsonFile::parse(path, text));
    let (before, after) = (before.intended(), after.intended());
    let keys: indexmap::IndexSet<&str> =
        entries(before).chain(entries(after)).map(|(key, _)| key.as_str()).collect();
    let changed: Vec<&str> =
        keys.into_iter().filter(|key| !same_if_any(before.get(key), after.get(key))).take(6).collect();
    if changed.is_empty() {
        text!("did.outside")
    } else {
        text!("did.outside_keys", names = changed.join(", "))
    }
}

/// What the edit lost, if it has the exact form of one of Fermi's saves.
pub(crate) fn lost_in(path: &Path, texts: [&str; 2]) -> Option<Text> {
    let [before, after] = texts.map(|text| JsonFile::parse(path, text));
    let is_fermis = serde_json::to_string_pretty(&after.value).is_ok_and(|written| written == after.text)
        && entries(&after.value).all(|(key, _)| survives_a_save(key));
    let dropped: Vec<&str> =
        entries(&before.value).map(|(key, _)| key.as_str()).filter(|key| !survives_a_save(key)).collect();
    let had_comments = !jsonc::comments(&before.text).is_empty();
    match (is_fermis, had_comments, dropped.join(", ")) {
        (false, ..) => None,
        // Whoever only repaired the file by hand kept its keys.
        _ if before.fault.as_ref().is_some_and(|fault| fault.mended.is_none()) => {
            Some(text!("lost.everything"))
        }
        _ if before.fault.is_some() => entries(before.intended())
            .any(|(key, _)| after.value.get(key).is_none())
            .then(|| text!("lost.everything")),
        (_, true, names) if names.is_empty() => Some(text!("lost.comments")),
        (_, true, names) => Some(text!("lost.comments_and_keys", names = names)),
        (_, false, names) => (!names.is_empty()).then(|| text!("lost.keys", names = names)),
    }
}

/// The latest loss from the global settings that has not been put back.
pub fn problem(history: &History, report: &Report) -> Option<Problem> {
    let path = &report.settings.global().path;
    let entry = history
        .entries()
        .find(|entry| entry.lost.is_some() && entry.files.contains(path))
        .filter(|entry| !entry.undone)?;
    let mut problem =
        Problem::new(Area::General, path, text!("problem.lost_in_save", lost = entry.lost.as_ref()?));
    problem.id = entry.id.clone();
    let before = file_before(history, &entry, report).ok()?;
    if before.fault.as_ref().is_none_or(|fault| fault.mended.is_some()) {
        problem.offer(text!("fix.put_back"), Remedy::PutBack(entry.id));
    }
    Some(problem)
}

fn file_before(history: &History, entry: &Entry, report: &Report) -> Result<JsonFile> {
    match history.recall(entry, report)?.0.first() {
        Some(Recalled::Step(Step::Edit(edit))) => {
            let bytes = edit.before.as_ref().and_then(Content::bytes).unwrap_or_default();
            Ok(JsonFile::parse(&edit.path, &String::from_utf8_lossy(bytes)))
        }
        _ => bail!("error.history_gone"),
    }
}

/// The old text, with every value that was saved since.
pub fn put_back(draft: &mut Draft, history: &History, id: &str) -> Result<()> {
    let old = file_before(history, &history.entry(id)?, &draft.report)?;
    let current = draft.json(&old.path)?;
    let text =
        old.fault.as_ref().and_then(|fault| fault.mended.as_ref()).map_or(&old.text, |mended| &mended.text);
    let mut value = old.intended().clone();
    if let Value::Object(fields) = &mut value {
        // Fermi carried over only what it could read, so only that can have been removed on purpose.
        fields.retain(|key, _| {
            old.fault.is_some() || !survives_a_save(key) || current.value.get(key).is_some()
        });
        for (key, saved) in entries(&current.value) {
            match (fields.get_mut(key), saved) {
                (Some(Value::Object(kept)), Value::Object(added)) if old.fault.is_some() => {
                    kept.extend(added.clone())
                }
                _ => drop(fields.insert(key.clone(), saved.clone())),
            }
        }
    }
    draft.undoes = Some(id.to_owned());
    write_with_gaps(draft, &old.path, &edit::set(text, &[], Some(&value)))
}
