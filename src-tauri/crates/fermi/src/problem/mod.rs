//! Something that Fermi gets wrong without saying so, and the repair for it.

mod checks;
mod identity;
mod remedy;
mod way;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use base::secrets::Redactor;
use base::text::Arg;
use base::{MessageKey, Text, text};
use files::Position;
use files::jsonc::JsonFile;
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::FileRef;
pub(crate) use remedy::keys_of;
pub use remedy::{ModelPlace, Remedy};
pub use way::Way;

/// A file can have a mistake on each of a million lines. Those past this many are only counted.
const MOST_PER_FILE: usize = 2000;

/// How much a problem matters, gravest first.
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

/// What a problem offers to do about itself.
#[derive(Clone, Serialize, TS)]
pub struct Repair {
    pub label: Text,
    /// What History calls it, where the label is clear only beside its problem.
    #[serde(skip)]
    pub title: Option<Text>,
    /// It has one clear meaning. Its consequences still decide whether it is safe.
    pub certain: bool,
    #[serde(skip)]
    pub remedy: Remedy,
}

/// Something wrong or worth knowing in one file.
#[derive(Clone, Serialize, TS)]
pub struct Problem {
    pub id: String,
    pub severity: Severity,
    pub area: Area,
    /// The setting, server, skill or the like that it is about.
    pub subject: Option<String>,
    /// The server or hook that it is about, where the message does not say.
    pub owner: Option<Text>,
    pub message: Text,
    pub file: FileRef,
    pub position: Option<Position>,
    /// The file can be opened in the editor.
    pub editable: bool,
    pub stops_fermi: bool,
    pub repair: Option<Repair>,
    /// Worked out only for the window, by `needs::add_ways`.
    pub way: Option<Way>,
    /// The login shell's environment may yet make it go away.
    #[serde(skip)]
    pub needs_shell: bool,
    /// Fermi does not use the value that the problem is about.
    #[serde(skip)]
    pub no_effect: bool,
    /// The file is more than we read, so Fermi may do anything with it.
    #[serde(skip)]
    pub is_past_limit: bool,
}

impl Problem {
    pub fn new(area: Area, file: &Path, message: Text) -> Self {
        Self {
            id: String::new(),
            severity: Severity::Warning,
            area,
            subject: None,
            owner: None,
            message,
            file: FileRef::new(file),
            position: None,
            editable: files::is_editable(file),
            stops_fermi: false,
            repair: None,
            way: None,
            needs_shell: false,
            no_effect: false,
            is_past_limit: false,
        }
    }

    /// The key of its message, without `problem.`.
    pub fn code(&self) -> &str {
        self.message.key.trim_start_matches("problem.")
    }

    /// Gives it its id, once its file, subject and message are final.
    pub fn identify(&mut self) {
        self.id = identity::of(&self.file.path, self.subject.as_deref(), &self.message);
    }

    pub fn at(&mut self, position: Option<Position>) -> &mut Self {
        self.position = position;
        self
    }

    /// Names its subject.
    pub fn about(&mut self, subject: &str) -> &mut Self {
        self.subject = Some(subject.to_owned());
        self
    }

    pub(crate) fn unless_shell_helps(&mut self) -> &mut Self {
        self.needs_shell = true;
        self
    }

    pub(crate) fn ignored(&mut self) -> &mut Self {
        self.no_effect = true;
        self
    }

    pub fn severity(&mut self, severity: Severity) -> &mut Self {
        self.severity = severity;
        self
    }

    pub(crate) fn fatal(&mut self) -> &mut Self {
        self.stops_fermi = true;
        self.severity(Severity::Error)
    }

    /// A repair that the user must choose.
    pub fn offer(&mut self, label: Text, remedy: Remedy) -> &mut Self {
        self.repair = Some(Repair { label, title: None, certain: false, remedy });
        self
    }

    /// Says whether the repair has one clear meaning, so that Fix all may apply it.
    pub fn certain(&mut self, certain: bool) -> &mut Self {
        if let Some(repair) = &mut self.repair {
            repair.certain = certain;
        }
        self
    }

    pub(crate) fn offer_value(&mut self, keys: &[&str], value: impl Into<Value>) -> &mut Self {
        let (name, value) = (keys.last().unwrap_or(&""), value.into());
        let label = text!("fix.set", name = name, value = Redactor::default().json(name, &value));
        self.offer(label, Remedy::SetValues(vec![(keys_of(keys), Some(value))]))
    }

    /// For a value that has `words`, in the setting or rule that the message names and that is called `what`.
    pub(crate) fn offer_choice(
        &mut self,
        keys: &[&str],
        value: impl Into<Value>,
        what: Text,
        words: Text,
    ) -> &mut Self {
        self.repair = Some(Repair {
            label: text!("fix.change_to", value = words),
            title: Some(text!("did.set", label = what, value = words)),
            certain: false,
            remedy: Remedy::SetValues(vec![(keys_of(keys), Some(value.into()))]),
        });
        self
    }

    pub(crate) fn offer_removal(&mut self, keys: &[&str]) -> &mut Self {
        self.offer(text!("fix.remove"), Remedy::SetValues(vec![(keys_of(keys), None)]))
    }

    pub(crate) fn offer_file_name(&mut self, name: &'static str) -> &mut Self {
        self.offer(text!("fix.rename", name = name), Remedy::RenameFile(name)).certain(true)
    }

    pub(crate) fn offer_rename(&mut self, keys: &[&str], name: &str) -> &mut Self {
        self.offer(
            text!("fix.rename", name = name),
            Remedy::RenameKey { keys: keys_of(keys), name: name.to_owned() },
        )
    }
}

/// What a reader found, and the problems with it.
type Reading<T> = (Arc<T>, Arc<Problems>);

/// Gathers the problems of one area after another.
pub struct Problems {
    pub area: Area,
    pub found: Vec<Problem>,
    pub(crate) seeks_secrets: bool,
    /// By the file's path.
    counts: HashMap<String, usize>,
    /// The latest of those past the limit, which is kept only if it is the first to stop Fermi.
    excess: Vec<Problem>,
}

impl Problems {
    pub fn new(area: Area) -> Self {
        Self { area, found: Vec::new(), seeks_secrets: true, counts: HashMap::new(), excess: Vec::new() }
    }

    pub fn finish(mut self) -> Vec<Problem> {
        self.found.extend(self.excess.drain(..).find(|problem| problem.stops_fermi));
        self.found
    }

    /// Reads with a list of its own, so that the outcome can be kept.
    pub(crate) fn apart<T>(area: Area, read: impl FnOnce(&mut Self) -> T) -> Reading<T> {
        let mut problems = Self::new(area);
        (Arc::new(read(&mut problems)), Arc::new(problems))
    }

    /// Takes in the problems of a reading, and gives what it found.
    pub(crate) fn adopt<T>(&mut self, (found, other): Reading<T>) -> Arc<T> {
        self.found.extend_from_slice(&other.found);
        for (path, count) in &other.counts {
            *self.counts.entry(path.clone()).or_default() += count;
        }
        self.excess.extend_from_slice(&other.excess);
        self.excess.retain(|problem| problem.stops_fermi);
        found
    }

    /// Sets the area of the problems that follow.
    pub fn of(&mut self, area: Area) -> &mut Self {
        self.area = area;
        self
    }

    /// Says what the problems found since there were `count` are about. `label` puts its `name` in words.
    pub(crate) fn attribute(&mut self, count: usize, subject: &str, name: &str, label: MessageKey) {
        for problem in &mut self.found[count..] {
            let is_named = matches!(problem.message.args.get("name"), Some(Arg::Plain(own)) if own == name);
            problem.about(subject).owner = (!is_named).then(|| text!(label, name = name));
        }
    }

    pub(crate) fn warn(&mut self, path: &Path, message: Text) -> &mut Problem {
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

    pub(crate) fn warn_at(&mut self, file: &JsonFile, keys: &[&str], message: Text) -> &mut Problem {
        self.warn(&file.path, message).at(file.position(keys))
    }
}
