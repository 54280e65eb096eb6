//! Something that Fermi gets wrong without saying so, and the repair for it.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::files::jsonc::JsonFile;
use crate::files::{Disk, Draft, Position, holds_credentials};
use crate::layout::{FileRef, digest};
use crate::spelling::nearest;
use crate::{Result, Text, platform};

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

type Steps = Arc<dyn Fn(&mut Draft) -> Result<()> + Send + Sync>;

#[derive(Clone, Serialize, TS)]
pub struct Repair {
    pub label: Text,
    /// It has one clear meaning. Its consequences still decide whether it is safe.
    pub certain: bool,
    #[serde(skip)]
    pub steps: Steps,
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

    /// A repair that the user must choose. Its steps get the problem's file.
    pub fn offer(
        &mut self,
        label: Text,
        steps: impl Fn(&mut Draft, &Path) -> Result<()> + Send + Sync + 'static,
    ) -> &mut Self {
        let file = self.file.as_path().to_owned();
        self.repair =
            Some(Repair { label, certain: false, steps: Arc::new(move |draft| steps(draft, &file)) });
        self
    }

    /// Says whether the repair has one clear meaning, so that Fix all may apply it.
    pub fn certain(&mut self, certain: bool) -> &mut Self {
        if let Some(repair) = &mut self.repair {
            repair.certain = certain;
        }
        self
    }

    fn offer_at(
        &mut self,
        label: Text,
        keys: &[&str],
        steps: impl Fn(&mut Draft, &Path, &[&str]) -> Result<()> + Send + Sync + 'static,
    ) -> &mut Self {
        let keys: Vec<String> = keys.iter().map(|&key| key.to_owned()).collect();
        self.offer(label, move |draft, file| {
            steps(draft, file, &keys.iter().map(String::as_str).collect::<Vec<_>>())
        })
    }

    pub fn offer_value(&mut self, keys: &[&str], value: impl Into<Value>) -> &mut Self {
        let value = value.into();
        let label = text!("fix.set", name = keys.last().unwrap_or(&""), value = value);
        self.offer_at(label, keys, move |draft, file, keys| draft.set_json(file, keys, value.clone()))
    }

    pub fn offer_removal(&mut self, keys: &[&str]) -> &mut Self {
        self.offer_at(text!("fix.remove"), keys, |draft, file, keys| draft.remove_json(file, keys))
    }

    pub fn offer_deletion(&mut self) -> &mut Self {
        self.offer(text!("fix.delete"), |draft, file| draft.put(file, None))
    }

    pub fn offer_file_name(&mut self, name: &'static str) -> &mut Self {
        self.offer(text!("fix.rename", name = name), move |draft, file| {
            draft.move_entry(file, &file.with_file_name(name))
        })
        .certain(true)
    }

    pub fn offer_rename(&mut self, keys: &[&str], name: &str) -> &mut Self {
        let name = name.to_owned();
        self.offer_at(text!("fix.rename", name = name), keys, move |draft, file, keys| {
            draft.rename_json(file, keys, &name)
        })
    }
}

/// Gathers the problems of one area after another.
pub struct Problems {
    pub area: Area,
    pub found: Vec<Problem>,
}

impl Problems {
    pub fn new(area: Area) -> Self {
        Self { area, found: Vec::new() }
    }

    pub fn of(&mut self, area: Area) -> &mut Self {
        self.area = area;
        self
    }

    /// Says what the problems found since there were `count` are about.
    pub fn attribute(&mut self, count: usize, subject: &str) {
        self.found[count..].iter_mut().for_each(|problem| problem.subject = Some(subject.to_owned()));
    }

    pub fn warn(&mut self, file: &Path, message: Text) -> &mut Problem {
        self.found.push_mut(Problem {
            id: String::new(),
            severity: Severity::Warning,
            area: self.area,
            subject: None,
            message,
            file: FileRef::new(file),
            position: None,
            editable: crate::documents::is_editable(file),
            stops_fermi: false,
            repair: None,
            needs_shell: false,
            no_effect: false,
        })
    }

    pub fn warn_at(&mut self, file: &JsonFile, keys: &[&str], message: Text) -> &mut Problem {
        self.warn(&file.path, message).at(file.position(keys))
    }

    /// Says if a text file cannot be read or is not UTF-8. Returns that problem.
    pub fn check_text(&mut self, disk: &Disk, path: &Path) -> Option<&mut Problem> {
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
            let problem =
                self.warn(path, text!("problem.line_ends")).offer(text!("fix.line_ends"), |draft, path| {
                    draft.write(path, &draft.text(path)?.replace("\r\n", "\n").replace('\r', "\n"))
                });
            problem.certain(true);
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
                    let text = mended.text.clone();
                    problem
                        .offer(text!("fix.syntax"), move |draft, file| draft.write(file, &text))
                        .certain(mended.certain);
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
            problem.offer_deletion();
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
                .offer(text!("fix.owner_only"), |draft, file| draft.make_owner_only(file))
                .certain(true);
        }
    }
}
