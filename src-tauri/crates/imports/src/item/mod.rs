//! One line of the checklist: something of another tool's or a saved setup's, in Fermi's form.

mod ask;
pub(crate) mod blanks;
mod provider;

use std::path::{Path, PathBuf};

use base::secrets::Secret;
use base::{Text, text};
use fermi::Layer;
use fermi::permissions::rule::Rule;
use files::Content;
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::homes::Scope;
use crate::mcp::placeholders::Question;
use crate::mcp::{Candidate, Verdict};
pub use ask::Ask;
pub(crate) use provider::tokens;
pub use provider::{ProviderOffer, Roles};

/// In the order in which they are listed and brought in, so that each finds what it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ItemSort {
    Project,
    Provider,
    Setting,
    Memory,
    Server,
    Skill,
    Command,
    Agent,
    Hook,
    Rule,
}

impl ItemSort {
    pub fn label(self) -> Text {
        match self {
            Self::Project => text!("bring.sort.project"),
            Self::Provider => text!("bring.sort.provider"),
            Self::Setting => text!("bring.sort.setting"),
            Self::Server => text!("bring.sort.server"),
            Self::Skill => text!("bring.sort.skill"),
            Self::Command => text!("bring.sort.command"),
            Self::Agent => text!("bring.sort.agent"),
            Self::Hook => text!("bring.sort.hook"),
            Self::Rule => text!("bring.sort.rule"),
            Self::Memory => text!("bring.sort.memory"),
        }
    }
}

/// Where an item belongs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// With none, the user's own setup.
    pub project: Option<PathBuf>,
    pub layer: Layer,
}

impl Place {
    pub const GLOBAL: Self = Self { project: None, layer: Layer::Global };

    pub fn of(scope: Scope) -> Self {
        Self { project: scope.project().map(Into::into), layer: scope.layer }
    }
}

/// One thing to be written.
#[derive(Clone)]
pub enum Part {
    /// The record by which Fermi, and so the project picker, knows the project.
    Project,
    Provider(Box<ProviderOffer>),
    /// `key` is as the `set` command takes it.
    Setting {
        key: String,
        value: Value,
    },
    /// A line of `.env`.
    Variable {
        name: String,
        value: Secret,
    },
    Server(Box<Candidate>),
    Skill {
        name: String,
        content: Content,
    },
    Hook {
        name: String,
        content: Content,
    },
    Agent {
        name: String,
        content: Content,
    },
    Rule(Rule),
    /// One that Fermi had before, which gets no twin for commands in the background.
    SavedRule(Rule),
    /// Appended to `AGENTS.md`, unless it is there.
    Memory(String),
    /// A whole file of Fermi's own folder, such as a prompt.
    File {
        path: PathBuf,
        text: String,
    },
}

/// A question with a few possible answers, each of which is written differently.
#[derive(Clone)]
pub struct Choice {
    pub question: Text,
    pub options: Vec<(Text, Vec<Part>)>,
}

/// What a source offers, with all that the user should know before taking it.
#[derive(Clone)]
pub struct Item {
    pub sort: ItemSort,
    pub name: Text,
    /// The file that it was read from.
    pub origin: PathBuf,
    pub place: Place,
    /// The first is the thing itself, by which it is known to be there already or to clash.
    pub parts: Vec<Part>,
    /// The chosen option's parts come before `parts`.
    pub choice: Option<Choice>,
    /// How it differs from the original.
    pub changes: Vec<Text>,
    /// Why it is taken only if the user ticks it.
    pub doubts: Vec<Text>,
    /// Why it cannot work.
    pub obstacle: Option<Text>,
    /// Secrets that were left out of `parts`, where a `blanks::slot` stands for each.
    pub blanks: Vec<Ask>,
    /// Secrets within `parts` that may not look like any.
    pub secrets: Vec<Secret>,
}

impl Item {
    pub fn new(sort: ItemSort, name: &str, origin: &Path, place: &Place, parts: Vec<Part>) -> Self {
        Self {
            sort,
            name: Text::verbatim(name),
            origin: origin.to_owned(),
            place: place.clone(),
            parts,
            choice: None,
            changes: Vec::new(),
            doubts: Vec::new(),
            obstacle: None,
            blanks: Vec::new(),
            secrets: Vec::new(),
        }
    }

    pub fn impossible(sort: ItemSort, name: &str, origin: &Path, place: &Place, why: Text) -> Self {
        Self { obstacle: Some(why), ..Self::new(sort, name, origin, place, Vec::new()) }
    }

    pub fn of_server(candidate: Candidate, origin: &Path, place: &Place) -> Self {
        let (name, notes) = (candidate.name.clone(), candidate.notes.clone());
        match notes.first().filter(|_| candidate.verdict == Verdict::Impossible) {
            Some(why) => Self::impossible(ItemSort::Server, &name, origin, place, why.clone()),
            None => {
                let parts = vec![Part::Server(candidate.into())];
                Self { changes: notes, ..Self::new(ItemSort::Server, &name, origin, place, parts) }
            }
        }
    }

    /// What is written, given the number of the option that was chosen.
    pub fn parts_for(&self, option: Option<usize>) -> Vec<&Part> {
        let chosen = self.choice.as_ref().and_then(|choice| choice.options.get(option?));
        chosen.into_iter().flat_map(|(_, parts)| parts).chain(&self.parts).collect()
    }

    /// The values that only the user can give.
    pub fn asks(&self) -> Vec<Ask> {
        let of_part = |part: &Part| match part {
            Part::Provider(offer) => offer.asks(),
            Part::Server(candidate) => candidate.questions.iter().map(ask_for).collect(),
            _ => Vec::new(),
        };
        self.parts.iter().flat_map(of_part).chain(self.blanks.iter().cloned()).collect()
    }
}

fn ask_for(question: &Question) -> Ask {
    Ask {
        id: question.id.clone(),
        label: Text::verbatim(&question.label),
        default: question.default.clone(),
        required: question.required,
        hidden: question.hidden,
    }
}
