//! Checks that every kind of file needs.

use std::path::Path;
use std::sync::Arc;

use base::spelling::nearest;
use base::{ErrorKind, platform, text};
use files::jsonc::JsonFile;
use files::{Disk, Kind, holds_credentials};
use serde_json::Value;

use super::remedy::Remedy;
use super::{Problem, Problems, Severity};

impl Problems {
    /// Says if a text file cannot be read or is not UTF-8. Returns that problem.
    pub(crate) fn check_text(&mut self, disk: &Disk, path: &Path) -> Option<&mut Problem> {
        if disk.kind(path) == Kind::Dangling {
            let message = text!("problem.link_to_nowhere", target = disk.link(path).unwrap_or_default());
            let problem = self.warn(path, message).offer(text!("fix.remove_link"), Remedy::Delete);
            problem.editable = false;
            return Some(problem);
        }
        let cause = match disk.bytes(path) {
            Ok(bytes) => files::utf8(path, &bytes?).err()?,
            Err(cause) => cause,
        };
        let severity =
            if matches!(cause.kind, ErrorKind::NotUtf8(_)) { Severity::Warning } else { Severity::Error };
        let problem = self.warn(path, text!("problem.unreadable", cause = cause.message)).severity(severity);
        problem.is_past_limit = cause.kind == ErrorKind::PastLimit;
        problem.editable = false;
        Some(problem)
    }

    /// Whether lines end in a carriage return alone, which makes the whole file one line to Fermi.
    pub(crate) fn check_line_ends(&mut self, disk: &Disk, path: &Path) -> bool {
        let bytes = disk.bytes(path).ok().flatten().unwrap_or_default();
        let is_one_line = !bytes.trim_ascii().contains(&b'\n') && bytes.trim_ascii().contains(&b'\r');
        if is_one_line {
            let problem = self.warn(path, text!("problem.line_ends"));
            // It changes what Fermi reads as the value of a file's first variable.
            let sets_variable = holds_credentials(path) && !bytes.trim_ascii().starts_with(b"#");
            problem.offer(text!("fix.line_ends"), Remedy::MendLineEnds).certain(!sets_variable);
        }
        is_one_line
    }

    /// Reads a JSON file, and says why if Fermi ignores it.
    pub(crate) fn read_json(&mut self, disk: &Disk, path: &Path) -> Arc<JsonFile> {
        let file = disk.json(path);
        match (self.check_text(disk, path), &file.fault) {
            (Some(unreadable), Some(_)) => drop(unreadable.severity(Severity::Error)),
            (None, Some(fault)) => {
                let problem = self.warn(path, text!("problem.syntax", cause = fault.cause));
                problem.severity(Severity::Error).at(Some(fault.position)).is_past_limit =
                    fault.is_past_limit;
                if let Some(mended) = &fault.mended {
                    problem.offer(text!("fix.syntax"), Remedy::MendJson).certain(mended.certain);
                }
            }
            (_, None) => {}
        }
        file
    }

    /// Reads a file that Fermi writes for itself, so that one past repair can simply go.
    pub(crate) fn read_state(&mut self, disk: &Disk, path: &Path) -> Arc<JsonFile> {
        let file = self.read_json(disk, path);
        if let Some(problem) =
            self.found.last_mut().filter(|last| file.fault.is_some() && last.repair.is_none())
        {
            problem.offer(text!("fix.delete"), Remedy::Delete);
        }
        file
    }

    /// For a file that Fermi reads as empty unless it says `"version": 1`.
    pub(crate) fn check_version(&mut self, file: &JsonFile) {
        let version = &file.value["version"];
        let problem =
            self.warn_at(file, &["version"], text!("problem.wrong_version")).severity(Severity::Error);
        problem.offer_value(&["version"], 1).certain(version.is_null() || version == "1");
    }

    /// Reports the fields of the object at `keys` that Fermi does not know. One that resembles a
    /// known field is a warning with a repair; the others are returned.
    pub(crate) fn check_fields<'a>(
        &mut self,
        file: &'a JsonFile,
        keys: &[&str],
        known: &[&str],
        subject: Option<&str>,
    ) -> Vec<&'a str> {
        let Some(fields) = file.get(keys).and_then(Value::as_object) else { return Vec::new() };
        let mut strangers = Vec::new();
        for name in fields.keys().map(String::as_str).filter(|name| !known.contains(name)) {
            let Some(guess) = nearest(name, known.iter().copied()) else {
                strangers.push(name);
                continue;
            };
            let keys = [keys, &[name]].concat();
            let problem =
                self.warn_at(file, &keys, text!("problem.misspelt_key", name = name, meant = guess.word));
            problem.about(subject.unwrap_or(guess.word));
            if !fields.contains_key(guess.word) {
                problem.offer_rename(&keys, guess.word).certain(guess.certain);
            }
        }
        strangers
    }

    /// Says if other users of the machine can read a file of keys or tokens.
    pub(crate) fn check_private(&mut self, disk: &Disk, path: &Path) {
        let has_text = disk.bytes(path).is_ok_and(|bytes| bytes.is_some_and(|bytes| !bytes.is_empty()));
        if holds_credentials(path) && has_text && disk.mode(path).is_some_and(platform::others_can_read) {
            self.warn(path, text!("problem.readable_by_others"))
                .offer(text!("fix.owner_only"), Remedy::MakeOwnerOnly)
                .certain(true);
        }
    }
}
