//! The one comparison: how two reports differ, over everything that Fermi loads. It compares values, not words.

mod content;
mod items;
pub(crate) mod masks;
pub(crate) mod values;

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use base::{Text, text};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::found::{Found, Standing};
use crate::permissions::Rules;
use crate::skills::Skill;
use crate::{Layer, Report};
pub(crate) use content::{HOOK_TIMEOUT_MS, is_same_file, server_as_started};
use items::items_of;
pub use items::{Item, Items, Source, items};

/// In the order in which they are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ItemKind {
    Setting,
    Server,
    Skill,
    Hook,
    Agent,
    Prompt,
    Rule,
    Memory,
}

impl ItemKind {
    /// What stands over a list of them.
    pub fn heading(self) -> Text {
        match self {
            Self::Setting => text!("compare.kind.setting"),
            Self::Server => text!("compare.kind.server"),
            Self::Skill => text!("compare.kind.skill"),
            Self::Hook => text!("compare.kind.hook"),
            Self::Agent => text!("compare.kind.agent"),
            Self::Prompt => text!("compare.kind.prompt"),
            Self::Rule => text!("compare.kind.rule"),
            Self::Memory => text!("compare.kind.memory"),
        }
    }
}

/// What became of an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Added,
    Changed,
    Off,
    On,
    Removed,
}

/// One item that does not end up the same.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Difference {
    pub kind: ItemKind,
    /// A setting's key, or the item's name.
    pub name: String,
    pub label: Text,
    pub change: Fate,
    /// Where it comes from on the second side, or if it is gone, the layer that hides it or else had it.
    pub layer: Layer,
    /// Each side in a few words, without secrets.
    pub before: Option<Text>,
    pub after: Option<Text>,
}

/// What Fermi would do differently under `after`.
pub fn between(before: &Report, after: &Report) -> Vec<Difference> {
    let [old, new] = items_to_compare(before, after);
    among((before, &old), (after, &new))
}

/// The items of each, without the servers, skills and rules that the two surely share.
pub(crate) fn items_to_compare<'a>(before: &'a Report, after: &'a Report) -> [Items<'a>; 2] {
    let has_other_skills = !Arc::ptr_eq(&before.skills, &after.skills);
    let [old, new] =
        [before, after].map(|report| if has_other_skills { &report.skills.all[..] } else { &[] });
    let is_untouched = |(old, new): (&Found<Skill>, &Found<Skill>)| {
        (&old.name, &old.file, old.standing) == (&new.name, &new.file, new.standing)
            && content::has_the_same_bytes(before, after, old.file.as_path())
    };
    let untouched: Vec<bool> = old.iter().zip(new).map(is_untouched).collect();
    let with_servers = !before.has_the_servers_of(after);
    let [old_rules, new_rules] = Rules::differing([&before.rules, &after.rules]);
    [(before, old, old_rules), (after, new, new_rules)].map(|(report, skills, rules)| {
        let touched = skills.iter().enumerate().filter(|(index, _)| untouched.get(*index) != Some(&true));
        items_of(report, with_servers, touched.map(|(_, skill)| skill).collect(), rules)
    })
}

/// The same, for a caller that has the items already.
pub fn among((before, old): (&Report, &Items), (after, new): (&Report, &Items)) -> Vec<Difference> {
    let gone = old.keys().filter(|key| !new.contains_key(*key));
    let difference = |key: &(ItemKind, Cow<str>)| {
        let (old, new) = (old.get(key), new.get(key));
        let change = match (old.map(|old| (old, old.is_on)), new.map(|new| (new, new.is_on))) {
            (Some((old, true)), Some((new, true))) if content::is_same((before, old), (after, new)) => {
                return None;
            }
            (Some((_, true)), Some((_, true))) => Fate::Changed,
            (Some((_, true)), Some((_, false))) => Fate::Off,
            (Some((_, true)), None) => Fate::Removed,
            (Some((_, false)), Some((_, true))) => Fate::On,
            (None, Some((_, true))) => Fate::Added,
            _ => return None,
        };
        let item = new.or(old)?;
        let layer = match change {
            Fate::Added | Fate::Changed => item.layer,
            // A project can switch an item on by leaving it out of a list that replaces the one below.
            Fate::On | Fate::Off => item.decided_in.unwrap_or(item.layer),
            Fate::Removed => hidden_from(after, item).unwrap_or(item.layer),
        };
        Some(Difference {
            kind: key.0,
            name: key.1.to_string(),
            label: if new.is_some() { after } else { before }.redactor.message(&item.label(&key.1)),
            change,
            layer,
            before: old.and_then(|old| old.shown(before)),
            after: new.and_then(|new| new.shown(after)),
        })
    };
    let mut differences: Vec<Difference> = new.keys().chain(gone).filter_map(difference).collect();
    drop_twins(&mut differences, [old, new]);
    differences.sort_by_key(|difference| difference.kind);
    differences
}

/// A denial stands for its twin for background commands too, where the same became of both in one layer.
fn drop_twins(differences: &mut Vec<Difference>, sides: [&Items; 2]) {
    let is_rule = |difference: &Difference| difference.kind == ItemKind::Rule;
    let twin = |difference: &Difference| {
        let key = (ItemKind::Rule, difference.name.clone().into());
        let Source::Rule(found) = sides.iter().find_map(|items| items.get(&key))?.source else { return None };
        Some((found.rule.background_twin()?.name(), (difference.change, difference.layer)))
    };
    let twins: HashMap<_, _> = differences.iter().filter(|own| is_rule(own)).filter_map(twin).collect();
    differences.retain(|own| !is_rule(own) || twins.get(&own.name) != Some(&(own.change, own.layer)));
}

/// The layer whose fault keeps Fermi from loading an item that is still there.
fn hidden_from(after: &Report, item: &Item) -> Option<Layer> {
    match item.source {
        Source::Hook(_) => after.hooks.dangling.iter().map(|(layer, _)| *layer).min(),
        Source::Agent(gone) => {
            let namesakes = after.agents.all.iter().filter(|found| found.folder_name() == gone.folder_name());
            let in_its_place = namesakes.filter(|found| found.standing != Standing::Hidden);
            in_its_place.map(|found| found.layer).filter(|layer| *layer != Layer::Private).max()
        }
        _ => None,
    }
}
