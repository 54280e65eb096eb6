//! Merging values, key by key.

use std::collections::HashSet;

use serde_json::Value;

use crate::jsonc::{Object, identity, same_if_any};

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
    pub fn values(&self, keys: &[&str], sides: [Option<&Value>; 3]) -> Result<Option<Value>, Vec<String>> {
        let mut clashes = Vec::new();
        let merged = self.noting_clashes(keys, sides, &mut clashes);
        clashes.into_iter().next().filter(|_| !self.overwrite).map_or(Ok(merged), Err)
    }

    pub(super) fn noting_clashes(
        &self,
        keys: &[&str],
        sides @ [base, mine, theirs]: [Option<&Value>; 3],
        clashes: &mut Vec<Vec<String>>,
    ) -> Option<Value> {
        if same_if_any(base, mine) || same_if_any(mine, theirs) {
            return theirs.cloned();
        }
        if same_if_any(base, theirs) {
            return mine.cloned();
        }
        let is_container = keys.len() <= self.container_depth;
        if sides.iter().all(|side| side.map_or(is_container, Value::is_object)) {
            let names =
                [theirs, mine].into_iter().flatten().filter_map(Value::as_object).flat_map(Object::keys);
            let mut merged = Object::new();
            for name in names.collect::<indexmap::IndexSet<_>>() {
                let inner = sides.map(|side| side.and_then(|side| side.get(name)));
                let value = self.noting_clashes(&[keys, &[name.as_str()]].concat(), inner, clashes);
                merged.extend(value.map(|value| (name.clone(), value)));
            }
            let is_removed = base.is_some() && (mine.is_none() || theirs.is_none()) && merged.is_empty();
            return (!is_removed).then_some(Value::Object(merged));
        }
        let are_lists = sides.iter().flatten().all(|side| side.is_array());
        if are_lists && keys.last().is_some_and(|key| SETS.contains(key)) {
            return Some(merged_set(sides));
        }
        clashes.push(keys.iter().map(|&key| key.to_owned()).collect());
        if self.overwrite { mine.cloned() } else { theirs.cloned() }
    }
}

fn merged_set(sides: [Option<&Value>; 3]) -> Value {
    let lists @ [_, mine, theirs] =
        sides.map(|side| side.and_then(Value::as_array).map_or(&[][..], Vec::as_slice));
    let [in_base, in_mine, in_theirs] = lists.map(|list| list.iter().map(identity).collect::<HashSet<_>>());
    let has = |set: &HashSet<String>, item: &Value| set.contains(&identity(item));
    let kept = theirs.iter().filter(|item| has(&in_mine, item) || !has(&in_base, item));
    let added = mine.iter().filter(|item| !has(&in_base, item) && !has(&in_theirs, item));
    kept.chain(added).cloned().collect()
}
