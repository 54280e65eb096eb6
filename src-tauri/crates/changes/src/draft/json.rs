//! Drafting edits to JSON files, by key.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::secrets::Redactor;
use base::{Error, ErrorKind, Result, Text, bail, error, text};
use files::jsonc::{self, JsonFile, edit, same_if_any};
use files::merge::Merger;
use indexmap::IndexMap;
use serde_json::Value;

use crate::Draft;

/// Edits that have been made to files' values, and not yet to their text.
pub(super) type Batch = IndexMap<PathBuf, Pending>;

#[derive(Clone)]
pub(super) struct Pending {
    base: Arc<JsonFile>,
    value: Value,
    /// These come last, so that until then each key is found under its old name.
    new_names: HashMap<Vec<String>, String>,
    /// Top-level objects that lost a key.
    thinned: BTreeSet<String>,
}

impl Draft {
    /// A JSON file that may be edited. One that does not parse is only ever repaired, on purpose.
    pub fn json(&self, path: &Path) -> Result<Arc<JsonFile>> {
        self.text(path)?;
        let file = self.disk.json(path);
        if let Some(fault) = &file.fault {
            let (line, column) = (fault.position.line, fault.position.column);
            let error =
                error!("error.broken_file", file = path, line = line, column = column, cause = fault.cause);
            return Err(error.of_kind(ErrorKind::Unparsed(path.to_owned())));
        }
        Ok(file)
    }

    /// What stands at `keys`, also in the middle of a batch.
    pub fn value(&self, path: &Path, keys: &[&str]) -> Result<Option<Value>> {
        match self.batch.as_ref().and_then(|batch| batch.get(path)) {
            Some(pending) => Ok(jsonc::get(&pending.value, keys).cloned()),
            None => Ok(self.json(path)?.get(keys).cloned()),
        }
    }

    /// Writes each JSON file that `work` edits once, at the end, however many edits it gets.
    /// Anything else is written at once, and so before them.
    pub(crate) fn batched<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.batch.is_some() {
            return work(self);
        }
        self.batch = Some(Batch::new());
        let outcome = work(self).and_then(|done| self.write_batch().map(|()| done));
        self.batch = None;
        outcome
    }

    pub(super) fn write_batch(&mut self) -> Result<()> {
        for (path, pending) in self.batch.as_mut().map(std::mem::take).unwrap_or_default() {
            let Pending { base, value, mut new_names, thinned } = pending;
            let before = self.json(&path)?;
            let mut text = edit::patch(&before.text, &[], Some(&base.value), Some(&value));
            // A name may have been taken since it was asked for.
            let mut taken = BTreeSet::new();
            new_names.retain(|keys, name| {
                let new: Vec<&str> =
                    keys[..keys.len() - 1].iter().chain([&*name]).map(String::as_str).collect();
                jsonc::get(&value, &new).is_none() && taken.insert(new.join("\0"))
            });
            if !new_names.is_empty() {
                text = edit::rename(&text, &new_names);
            }
            for key in thinned.iter().filter(|key| value[key].as_object().is_some_and(|own| own.is_empty())) {
                text = edit::remove_if_bare(&text, key);
            }
            if text != before.text {
                self.write(&path, &text)?;
            }
        }
        Ok(())
    }

    fn edit_value(&mut self, path: &Path, change: impl FnOnce(&mut Pending)) -> Result<()> {
        self.batched(|draft| {
            if !draft.batch.as_ref().is_some_and(|batch| batch.contains_key(path)) {
                let base = draft.json(path)?;
                draft.check_writable(path)?;
                let (new_names, thinned) = Default::default();
                let pending = Pending { value: base.value.clone(), base, new_names, thinned };
                draft.batch.get_or_insert_default().insert(path.to_owned(), pending);
            }
            change(&mut draft.batch.get_or_insert_default()[path]);
            Ok(())
        })
    }

    pub fn set_json(&mut self, path: &Path, keys: &[&str], value: impl Into<Value>) -> Result<()> {
        let value = value.into();
        if same_if_any(self.value(path, keys)?.as_ref(), Some(&value)) {
            return Ok(());
        }
        self.edit_value(path, |pending| jsonc::put(&mut pending.value, keys, Some(value)))
    }

    /// Also removes the top-level object that held the key, if nothing at all is left in it.
    pub fn remove_json(&mut self, path: &Path, keys: &[&str]) -> Result<()> {
        if self.value(path, keys)?.is_none() {
            return Ok(());
        }
        self.edit_value(path, |pending| {
            jsonc::put(&mut pending.value, keys, None);
            if let [parent, _] = keys {
                pending.thinned.insert((*parent).to_owned());
            }
        })
    }

    pub(crate) fn rename_json(&mut self, path: &Path, keys: &[&str], name: &str) -> Result<()> {
        let Some((_, parents)) = keys.split_last() else { return Ok(()) };
        if self.value(path, &[parents, &[name]].concat())?.is_some() {
            bail!("error.name_taken", name = name);
        }
        self.edit_value(path, |pending| {
            pending.new_names.insert(keys.iter().map(|&key| key.to_owned()).collect(), name.to_owned());
        })
    }

    /// What a form saves: `theirs`, the entry as it stands now, with what the user changed from `was` to `now`.
    pub fn merged(&self, path: &Path, [was, now, theirs]: [Option<&Value>; 3]) -> Result<Option<Value>> {
        let merger = Merger { overwrite: self.overwrite, container_depth: 1 };
        merger.values(&[""], [was, now, theirs]).map_err(|keys| {
            let keys: Vec<&str> = keys[1..].iter().map(String::as_str).collect();
            let side = |side: Option<&Value>| side.and_then(|side| jsonc::get(side, &keys)).cloned();
            clash(&self.redactor, path, &keys.join("."), [side(now), side(theirs)])
        })
    }

    /// Saves a form over the entry at `keys`, touching only the fields that the user changed.
    pub(crate) fn save_form(
        &mut self,
        path: &Path,
        keys: &[&str],
        [was, now, theirs]: [&Value; 3],
    ) -> Result<()> {
        let merged = self.merged(path, [was, now, theirs].map(Some))?;
        let before = self.json(path)?;
        let text = edit::patch(&before.text, keys, Some(theirs), merged.as_ref());
        if text == before.text { Ok(()) } else { self.write(path, &text) }
    }
}

/// The user's value and the one that was saved meanwhile.
pub(crate) fn clash(redactor: &Redactor, path: &Path, field: &str, sides: [Option<Value>; 2]) -> Error {
    let [mine, theirs] = sides.map(|side| match side.map(|value| redactor.json(field, &value)) {
        Some(value) if field.is_empty() => Text::verbatim(&jsonc::plain(&value)),
        Some(value) => Text::verbatim(&format!("{}: {value}", Value::from(field))),
        None => text!("word.not_set"),
    });
    error!("error.clash", file = path, mine = mine, theirs = theirs)
}
