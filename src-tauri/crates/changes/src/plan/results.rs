//! The difference that a change makes, in words.

use base::secrets::Redactor;
use base::{Text, message, text};
use fermi::differences::{Difference, Fate, ItemKind};

/// An outcome lists this many differences, and counts the rest.
const MOST_LISTED: usize = 20;

/// What a change makes Fermi do differently in the open project, or in none.
pub struct Results {
    pub differences: Vec<Difference>,
    /// As a preview says them.
    pub planned: Vec<Text>,
    /// As they are said once saved.
    pub done: Vec<Text>,
}

impl Results {
    /// What is among `usual` holds outside the `project` too. With `is_complete`, no difference means no effect.
    pub(super) fn new(
        mut differences: Vec<Difference>,
        project: Option<&str>,
        usual: &[Difference],
        is_complete: bool,
    ) -> Self {
        let placed = |words: Text, project: Option<&str>| match project {
            Some(project) => text!("result.in", result = words, project = project),
            None => words,
        };
        let last = match differences.len() {
            0 => is_complete.then(|| placed(text!("result.nothing"), project)),
            count => (count > MOST_LISTED).then(|| text!("word.and_more", count = count - MOST_LISTED)),
        };
        differences.truncate(MOST_LISTED);
        let is_usual = |own: &Difference| {
            let is_like = |other: &Difference| other.change == own.change && other.after == own.after;
            usual.iter().any(|other| other.kind == own.kind && other.name == own.name && is_like(other))
        };
        let done = differences.iter().map(|own| placed(done(own), project.filter(|_| !is_usual(own))));
        Self {
            done: done.chain(last.clone()).collect(),
            planned: differences.iter().map(planned).chain(last).collect(),
            differences,
        }
    }

    /// Each report knows only its own secrets, and neither knows one that was just typed.
    pub(super) fn redacted(mut self, redactor: &Redactor) -> Self {
        let mut texts: Vec<&mut Text> = self.planned.iter_mut().chain(&mut self.done).collect();
        for Difference { label, before, after, .. } in &mut self.differences {
            texts.extend([Some(label), before.as_mut(), after.as_mut()].into_iter().flatten());
        }
        for text in texts {
            *text = redactor.message(text);
        }
        self
    }
}

/// The first few, and a count of the rest.
pub(super) fn at_most(most: usize, mut lines: Vec<Text>) -> Vec<Text> {
    let rest = lines.split_off(most.min(lines.len())).len();
    lines.extend((rest > 0).then(|| text!("word.and_more", count = rest)));
    lines
}

fn item(difference: &Difference) -> Text {
    let key = match difference.kind {
        ItemKind::Setting => return difference.label.clone(),
        ItemKind::Server => message!("result.server"),
        ItemKind::Skill => message!("result.skill"),
        ItemKind::Hook => message!("result.hook"),
        ItemKind::Agent => message!("result.agent"),
        ItemKind::Prompt => message!("result.prompt"),
        ItemKind::Rule => message!("result.rule"),
        ItemKind::Memory => message!("result.memory"),
    };
    text!(key, name = difference.label)
}

fn value(side: &Option<Text>) -> Text {
    side.clone().unwrap_or_else(|| text!("word.not_set"))
}

/// Has no tense, so that it reads the same before and after saving.
pub(super) fn planned(difference: &Difference) -> Text {
    let Difference { label, before, after, .. } = difference;
    let key = match difference.change {
        _ if difference.kind == ItemKind::Setting => {
            return text!("result.from_to", label = label, before = value(before), after = value(after));
        }
        Fate::Added => message!("result.adds"),
        Fate::Changed => message!("result.changes"),
        Fate::Off => message!("result.switches_off"),
        Fate::On => message!("result.switches_on"),
        Fate::Removed => message!("result.removes"),
    };
    text!(key, item = item(difference))
}

fn done(difference: &Difference) -> Text {
    let key = match difference.change {
        _ if difference.kind == ItemKind::Setting && value(&difference.after) == value(&None) => {
            message!("result.is_unset")
        }
        _ if difference.kind == ItemKind::Setting => {
            return text!("result.is_now", label = difference.label, value = value(&difference.after));
        }
        Fate::Added | Fate::On => message!("result.uses"),
        Fate::Changed => message!("result.uses_changed"),
        Fate::Off | Fate::Removed => message!("result.no_longer_uses"),
    };
    text!(key, item = item(difference))
}
