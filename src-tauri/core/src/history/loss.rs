//! What Fermi's own saves drop from the global settings, and putting it back.

use serde_json::Value;

use super::{Entry, History};
use crate::files::jsonc::{self, JsonFile, edit, entries, same_if_any};
use crate::files::{Content, Draft, Edit};
use crate::problem::{Area, Problem, Problems};
use crate::settings::Setting;
use crate::{Report, Result, Text};

fn sides(edit: &Edit) -> [JsonFile; 2] {
    [&edit.before, &edit.after].map(|side| {
        JsonFile::parse(
            &edit.path,
            &String::from_utf8_lossy(side.as_ref().and_then(Content::bytes).unwrap_or_default()),
        )
    })
}

fn survives_a_save(key: &str) -> bool {
    key != "copy_on_select" && Setting::top_level_keys().any(|known| known == key)
}

/// Names the top-level keys that an outside edit changed.
pub fn summary(edit: &Edit) -> Text {
    let [before, after] = sides(edit);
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
pub fn lost_in(edit: &Edit) -> Option<Text> {
    let [before, after] = sides(edit);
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
    let [before, _] = sides(history.edits(&entry).ok()?.first()?);
    let mut problems = Problems::new(Area::General);
    let problem = problems.warn(path, text!("problem.lost_in_save", lost = entry.lost.as_ref()?));
    problem.id = entry.id.clone();
    if before.fault.as_ref().is_none_or(|fault| fault.mended.is_some()) {
        problem.offer(text!("fix.put_back"), move |draft, _| put_back(draft, &entry, &before));
    }
    problems.found.pop()
}

/// The old text, with every value that was saved since.
fn put_back(draft: &mut Draft, entry: &Entry, old: &JsonFile) -> Result<()> {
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
    draft.undoes = Some(entry.id.clone());
    draft.write(&old.path, &edit::set(text, &[], Some(&value)))
}
