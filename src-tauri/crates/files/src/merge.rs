//! Joining two sets of edits that began from the same text or value.

use serde_json::Value;
use similar::{DiffTag, TextDiff};

use crate::jsonc::{Object, same, same_if_any};
use crate::line_ending;

/// Lists whose items do not depend on each other, so that additions from both sides can stand.
const SETS: [&str; 2] = ["rules", "disabled_skills"];

/// The rules for a three-way merge of values, key by key.
pub struct Merger {
    /// On a clash, `mine` wins.
    pub overwrite: bool,
    /// Objects down to this depth are only containers: removing one spares what the other side put in it.
    pub container_depth: usize,
}

impl Merger {
    /// `theirs` with what changed from `base` to `mine`. On a clash, the keys that lead to it.
    pub fn values(
        &self,
        keys: &[&str],
        [base, mine, theirs]: [Option<&Value>; 3],
    ) -> Result<Option<Value>, Vec<String>> {
        if same_if_any(base, mine) || same_if_any(mine, theirs) {
            return Ok(theirs.cloned());
        }
        if same_if_any(base, theirs) {
            return Ok(mine.cloned());
        }
        let sides = [base, mine, theirs];
        let is_container = keys.len() <= self.container_depth;
        if sides.iter().all(|side| side.map_or(is_container, Value::is_object)) {
            let names =
                [theirs, mine].into_iter().flatten().filter_map(Value::as_object).flat_map(Object::keys);
            let mut merged = Object::new();
            for name in names {
                if !merged.contains_key(name) {
                    let inner = sides.map(|side| side.and_then(|side| side.get(name)));
                    let value = self.values(&[keys, &[name.as_str()]].concat(), inner)?;
                    merged.extend(value.map(|value| (name.clone(), value)));
                }
            }
            return Ok((mine.is_some() || !merged.is_empty()).then_some(Value::Object(merged)));
        }
        if keys.last().is_some_and(|key| SETS.contains(key)) {
            let [base, mine, theirs] =
                sides.map(|side| side.and_then(Value::as_array).map_or(&[][..], Vec::as_slice));
            let has = |list: &[Value], item: &Value| list.iter().any(|other| same(other, item));
            let kept = theirs.iter().filter(|item| has(mine, item) || !has(base, item));
            let added = mine.iter().filter(|item| !has(base, item) && !has(theirs, item));
            return Ok(Some(kept.chain(added).cloned().collect()));
        }
        if self.overwrite { Ok(mine.cloned()) } else { Err(keys.iter().map(|&key| key.to_owned()).collect()) }
    }
}

/// Both sides' edits. Where they rewrote the same lines, theirs and then mine.
pub fn keep_both(base: &str, mine: &str, theirs: &str) -> String {
    // Long enough that no line of the user's can be taken for a marker.
    const MARKER: usize = 97;
    let ended = |text: &str| {
        if text.is_empty() || text.ends_with('\n') { text.to_owned() } else { format!("{text}\n") }
    };
    let mut options = diffy::MergeOptions::new();
    options.set_conflict_style(diffy::ConflictStyle::Merge).set_conflict_marker_length(MARKER);
    options.merge(&ended(base), &ended(theirs), &ended(mine)).unwrap_or_else(|marked| {
        let markers = ["<", "=", ">"].map(|mark| mark.repeat(MARKER));
        marked
            .split_inclusive('\n')
            .filter(|line| !markers.iter().any(|marker| line.starts_with(marker)))
            .collect()
    })
}

/// Text as an editor holds it, with one kind of line end.
pub fn for_editing(text: &str) -> String {
    text.replace("\r\n", "\n")
}

/// `edited`, with each line that it shares with `original` ending as it did there.
pub fn with_line_ends_of(original: &str, edited: &str) -> String {
    if !original.contains("\r\n") {
        return edited.to_owned();
    }
    let plain = for_editing(original);
    let [old, plain, new] =
        [original, &plain, edited].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let ending = line_ending(original);
    let diff = TextDiff::from_slices(&plain, &new);
    let lines = diff.ops().iter().map(|step| match step.tag() {
        DiffTag::Equal => old[step.old_range()].concat(),
        _ => new[step.new_range()].concat().replace('\n', ending),
    });
    lines.collect()
}
