//! Something that Fermi gets wrong without saying so, and the repair for it.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::files::jsonc::JsonFile;
use crate::files::{Disk, Kind, Position, holds_credentials};
use crate::layout::{FileRef, digest};
use crate::remedy::{Remedy, keys_of};
use crate::secrets::Redactor;
use crate::spelling::nearest;
use crate::{Text, platform};

/// A file can have a mistake on each of a million lines. Those past this many are only counted.
const MOST_PER_FILE: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// Fermi will not start, or ignores a whole file.
    Error,
    /// Something that the user set has no effect, is misread or is unsafe now.
    Warning,
    /// All is well today, but this is worth knowing.
    Note,
}

/// The page on which a problem belongs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Area {
    General,
    Providers,
    Models,
    Mcp,
    Skills,
    Hooks,
    Agents,
    Permissions,
    Memory,
}

#[derive(Clone, Serialize, TS)]
pub struct Repair {
    pub label: Text,
    /// It has one clear meaning. Its consequences still decide whether it is safe.
    pub certain: bool,
    #[serde(skip)]
    pub remedy: Remedy,
}

#[derive(Clone, Serialize, TS)]
pub struct Problem {
    pub id: String,
    pub severity: Severity,
    pub area: Area,
    /// The setting, server, skill or the like that it is about.
    pub subject: Option<String>,
    pub message: Text,
    pub file: FileRef,
    pub position: Option<Position>,
    /// The file can be opened in the editor.
    pub editable: bool,
    pub stops_fermi: bool,
    pub repair: Option<Repair>,
    /// The login shell's environment may yet make it go away.
    #[serde(skip)]
    pub needs_shell: bool,
    /// Fermi does not use the value that the problem is about.
    #[serde(skip)]
    pub no_effect: bool,
}

impl Problem {
    pub fn new(area: Area, file: &Path, message: Text) -> Self {
        Self {
            id: String::new(),
            severity: Severity::Warning,
            area,
            subject: None,
            message,
            file: FileRef::new(file),
            position: None,
            editable: crate::documents::is_editable(file),
            stops_fermi: false,
            repair: None,
            needs_shell: false,
            no_effect: false,
        }
    }

    pub fn code(&self) -> &str {
        self.message.key.trim_start_matches("problem.")
    }

    pub fn identify(&mut self) {
        let facts = format!("{}{:?}{:?}", self.file.path, self.subject, self.message);
        self.id = digest(facts.as_bytes());
    }

    pub fn at(&mut self, position: Option<Position>) -> &mut Self {
        self.position = position;
        self
    }

    pub fn about(&mut self, subject: &str) -> &mut Self {
        self.subject = Some(subject.to_owned());
        self
    }

    pub fn unless_shell_helps(&mut self) -> &mut Self {
        self.needs_shell = true;
        self
    }

    pub fn ignored(&mut self) -> &mut Self {
        self.no_effect = true;
        self
    }

    pub fn severity(&mut self, severity: Severity) -> &mut Self {
        self.severity = severity;
        self
    }

    pub fn fatal(&mut self) -> &mut Self {
        self.stops_fermi = true;
        self.severity(Severity::Error)
    }

    /// A repair that the user must choose.
    pub fn offer(&mut self, label: Text, remedy: Remedy) -> &mut Self {
        self.repair = Some(Repair { label, certain: false, remedy });
        self
    }

    /// Says whether the repair has one clear meaning, so that Fix all may apply it.
    pub fn certain(&mut self, certain: bool) -> &mut Self {
        if let Some(repair) = &mut self.repair {
            repair.certain = certain;
        }
        self
    }

    pub fn offer_value(&mut self, keys: &[&str], value: impl Into<Value>) -> &mut Self {
        let (name, value) = (keys.last().unwrap_or(&""), value.into());
        let label = text!("fix.set", name = name, value = Redactor::default().json(name, &value));
        self.offer(label, Remedy::SetValues(vec![(keys_of(keys), Some(value))]))
    }

    pub fn offer_removal(&mut self, keys: &[&str]) -> &mut Self {
        self.offer(text!("fix.remove"), Remedy::SetValues(vec![(keys_of(keys), None)]))
    }

    pub fn offer_file_name(&mut self, name: &'static str) -> &mut Self {
        self.offer(text!("fix.rename", name = name), Remedy::RenameFile(name)).certain(true)
    }

    pub fn offer_rename(&mut self, keys: &[&str], name: &str) -> &mut Self {
        self.offer(
            text!("fix.rename", name = name),
            Remedy::RenameKey { keys: keys_of(keys), name: name.to_owned() },
        )
    }
}

/// Gathers the problems of one area after another.
pub struct Problems {
    pub area: Area,
    pub found: Vec<Problem>,
    /// By the file's path.
    counts: HashMap<String, usize>,
    /// The latest of those past the limit, which is kept only if it is the first to stop Fermi.
    excess: Vec<Problem>,
}

impl Problems {
    pub fn new(area: Area) -> Self {
        Self { area, found: Vec::new(), counts: HashMap::new(), excess: Vec::new() }
    }

    pub fn finish(mut self) -> Vec<Problem> {
        self.found.extend(self.excess.drain(..).find(|problem| problem.stops_fermi));
        self.found
    }

    pub fn of(&mut self, area: Area) -> &mut Self {
        self.area = area;
        self
    }

    /// Says what the problems found since there were `count` are about.
    pub fn attribute(&mut self, count: usize, subject: &str) {
        self.found[count..].iter_mut().for_each(|problem| problem.subject = Some(subject.to_owned()));
    }

    pub fn warn(&mut self, path: &Path, message: Text) -> &mut Problem {
        let count =
            *self.counts.entry(path.display().to_string()).and_modify(|count| *count += 1).or_insert(1);
        let list = match count {
            ..MOST_PER_FILE => &mut self.found,
            MOST_PER_FILE => {
                let more = text!("problem.too_many", count = MOST_PER_FILE);
                self.found.push(Problem::new(self.area, path, more));
                &mut self.excess
            }
            _ => {
                self.excess.truncate(usize::from(self.excess.first().is_some_and(|first| first.stops_fermi)));
                &mut self.excess
            }
        };
        list.push_mut(Problem::new(self.area, path, message))
    }

    pub fn warn_at(&mut self, file: &JsonFile, keys: &[&str], message: Text) -> &mut Problem {
        self.warn(&file.path, message).at(file.position(keys))
    }

    /// Says if a text file cannot be read or is not UTF-8. Returns that problem.
    pub fn check_text(&mut self, disk: &Disk, path: &Path) -> Option<&mut Problem> {
        if disk.kind(path) == Kind::Dangling {
            let message = text!("problem.link_to_nowhere", target = disk.link(path).unwrap_or_default());
            let problem = self.warn(path, message).offer(text!("fix.remove_link"), Remedy::Delete);
            problem.editable = false;
            return Some(problem);
        }
        let cause = match disk.bytes(path) {
            Ok(bytes) => crate::files::utf8(path, &bytes?).err()?,
            Err(cause) => cause,
        };
        let severity = if cause.code() == "error.not_utf8" { Severity::Warning } else { Severity::Error };
        let problem = self.warn(path, text!("problem.unreadable", cause = cause.0)).severity(severity);
        problem.editable = false;
        Some(problem)
    }

    /// Whether lines end in a carriage return alone, which makes the whole file one line to Fermi.
    pub fn check_line_ends(&mut self, disk: &Disk, path: &Path) -> bool {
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
    pub fn read_json(&mut self, disk: &Disk, path: &Path) -> Arc<JsonFile> {
        let file = disk.json(path);
        match (self.check_text(disk, path), &file.fault) {
            (Some(unreadable), Some(_)) => drop(unreadable.severity(Severity::Error)),
            (None, Some(fault)) => {
                let problem = self.warn(path, text!("problem.syntax", cause = fault.cause));
                problem.severity(Severity::Error).at(Some(fault.position));
                if let Some(mended) = &fault.mended {
                    problem.offer(text!("fix.syntax"), Remedy::MendJson).certain(mended.certain);
                }
            }
            (_, None) => {}
        }
        file
    }

    /// Reads a file that Fermi writes for itself, so that one past repair can simply go.
    pub fn read_state(&mut self, disk: &Disk, path: &Path) -> Arc<JsonFile> {
        let file = self.read_json(disk, path);
        if let Some(problem) =
            self.found.last_mut().filter(|last| file.fault.is_some() && last.repair.is_none())
        {
            problem.offer(text!("fix.delete"), Remedy::Delete);
        }
        file
    }

    /// For a file that Fermi reads as empty unless it says `"version": 1`.
    pub fn check_version(&mut self, file: &JsonFile) {
        let version = &file.value["version"];
        let problem =
            self.warn_at(file, &["version"], text!("problem.wrong_version")).severity(Severity::Error);
        problem.offer_value(&["version"], 1).certain(version.is_null() || version == "1");
    }

    /// Reports the fields of the object at `keys` that Fermi does not know. One that resembles a
    /// known field is a warning with a repair; the others are returned.
    pub fn check_fields<'a>(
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
    pub fn check_private(&mut self, disk: &Disk, path: &Path) {
        let has_text = disk.bytes(path).is_ok_and(|bytes| bytes.is_some_and(|bytes| !bytes.is_empty()));
        if holds_credentials(path) && has_text && disk.mode(path).is_some_and(platform::others_can_read) {
            self.warn(path, text!("problem.readable_by_others"))
                .offer(text!("fix.owner_only"), Remedy::MakeOwnerOnly)
                .certain(true);
        }
    }
}
