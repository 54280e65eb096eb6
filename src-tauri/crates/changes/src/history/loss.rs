//! What Fermi's own saves drop from the global settings, and putting it back.

use std::path::Path;

use base::{Result, Text, bail, error, message, text};
use fermi::Report;
use fermi::problem::{Area, Problem, Remedy};
use fermi::settings::table::Setting;
use files::jsonc::{self, JsonFile, Object, entries, same, same_if_any};
use files::merge::{self, Winner, for_editing};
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
pub(crate) fn summary(path: &Path, texts: [&str; 2]) -> Text {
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

/// Editors and Git may since have added a final newline, or changed the line ends.
fn has_fermis_form(file: &JsonFile) -> bool {
    format!("{:#}", file.value) == for_editing(file.text.trim_end())
        && entries(&file.value).all(|(key, _)| survives_a_save(key))
}

/// What the edit lost, if it has the form of one of Fermi's saves.
pub(crate) fn lost_in(path: &Path, texts: [&str; 2]) -> Option<Text> {
    let [before, after] = texts.map(|text| JsonFile::parse(path, text));
    let dropped: Vec<&str> =
        entries(&before.value).map(|(key, _)| key.as_str()).filter(|key| !survives_a_save(key)).collect();
    let had_comments = !jsonc::comments(&before.text).is_empty();
    match (has_fermis_form(&after), had_comments, dropped.join(", ")) {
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

/// Each loss from the global settings that has not been made good, newest first.
pub fn problems(history: &History, report: &Report) -> Vec<Problem> {
    let current = report.settings.global();
    let mut problems = Vec::new();
    for entry in history.entries().filter(|entry| !entry.undone && entry.files.contains(&current.path)) {
        let Some(lost) = &entry.lost else { continue };
        let Ok(old) = file_before(history, &entry, report) else { continue };
        if recovered(&old, current).is_some_and(|text| !adds_to(current, &text)) {
            continue;
        }
        let message = match problems.is_empty() {
            true => message!("problem.lost_in_save"),
            false => message!("problem.lost_in_earlier_save"),
        };
        let mut problem = Problem::new(Area::General, &current.path, text!(message, lost = lost));
        problem.id = entry.id.clone();
        if old.intended_text().is_some() {
            problem.offer(text!("fix.put_back"), Remedy::PutBack(entry.id));
        }
        problems.push(problem);
    }
    problems
}

fn adds_to(current: &JsonFile, text: &str) -> bool {
    jsonc::comments(text).len() > jsonc::comments(&current.text).len()
        || !same(&JsonFile::parse(&current.path, text).value, &current.value)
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

/// The current values and comments, with what the save dropped from `old`.
fn recovered(old: &JsonFile, current: &JsonFile) -> Option<String> {
    // Fermi carried over only what it could read, so only that can have been removed on purpose.
    let carried = entries(&old.value).filter(|(key, _)| survives_a_save(key));
    let carried: Object = carried.map(|(key, value)| (key.clone(), value.clone())).collect();
    let merged = if has_fermis_form(current) {
        // Nobody chose this layout or this order, so the old ones come back too.
        let known =
            entries(&current.value).filter_map(|(key, _)| Some((key.clone(), carried.get(key)?.clone())));
        let base = Value::Object(known.chain(carried.clone()).collect());
        merge::json([&base.to_string(), current.text.trim_end(), old.intended_text()?], Winner::Mine)
    } else {
        let ending = &old.text[old.text.trim_end().len()..];
        let base = format!("{}{ending}", Value::Object(carried));
        merge::json([&base, old.intended_text()?, &current.text], Winner::Theirs)
    };
    merged.map(|merged| merged.text)
}

/// Brings back what the save of entry `id` dropped. Every value and comment that came since stays.
pub(crate) fn put_back(draft: &mut Draft, history: &History, id: &str) -> Result<()> {
    let old = file_before(history, &history.entry(id)?, &draft.report)?;
    let text = recovered(&old, &*draft.json(&old.path)?).ok_or_else(|| error!("error.problem_gone"))?;
    draft.undoes = Some(id.to_owned());
    write_with_gaps(draft, &old.path, &text)
}
