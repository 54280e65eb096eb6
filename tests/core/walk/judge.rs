//! The rules that every step is held to.

use std::collections::BTreeSet;

use files::jsonc::{JsonFile, entries, plain};
use serde_json::{Value, json};

use super::home::{Files, Home, MARK, Place, VIEWS, View, name_of};
use super::state::{INDIRECT, Items, State, parsed, split};
use super::step::{Excuse, Step};
use crate::sandbox::ENV;

pub const UNTRUE: &str = "1. what it claimed is not true";
pub const REFUSED: &str = "1. it was refused";
pub const WROTE: &str = "1. it wrote without saving";
pub const UNNAMED: &str = "2. something else changed";
pub const STOPPED: &str = "3. Fermi stopped starting";
pub const GAINED: &str = "3. a power was gained unasked";
pub const LOST: &str = "3. a guard was lost unasked";
pub const NOT_UNDONE: &str = "4. undo gave other bytes";
pub const STRAYED: &str = "5. a secret strayed";
pub const PANICKED: &str = "6. it panicked";
pub const DAMAGED: &str = "6. a file was damaged";
pub const STALE: &str = "7. the report differs from one made afresh";
pub const MISUNDERSTOOD: &str = "the walk's request is out of date";

/// A broken rule, and the difference that shows it.
pub type Finding = (&'static str, String);

/// The names in messages' arguments. The key of a message inside another is a name, as that of a setting is.
struct Names(Vec<String>);

impl Names {
    fn of<'a>(messages: impl IntoIterator<Item = &'a Value>) -> Self {
        fn collect(message: &Value, names: &mut Vec<String>) {
            for (_, argument) in entries(&message["args"]) {
                names.push(plain(argument.get("key").unwrap_or(argument)));
                collect(argument, names);
            }
        }
        let mut names = Vec::new();
        messages.into_iter().for_each(|message| collect(message, &mut names));
        Self(names)
    }

    fn has(&self, name: &str) -> bool {
        !name.is_empty() && self.0.iter().any(|own| own.contains(name))
    }

    fn has_view(&self, view: View) -> bool {
        self.has(if view.is_some() { name_of(view) } else { "global" })
    }

    fn has_item(&self, item: &str, view: View, after: &State) -> bool {
        match split(item) {
            ("model", _) => self.has(&after.loaded[&view].model_label) || self.has("default_model"),
            ("level", _) => self.has("level") || self.has_item("model", view, after),
            ("rules", rule) => rule.split(' ').nth(1).is_some_and(|program| self.has(program)),
            ("memory", _) => self.has("AGENTS.md") || self.has("memory"),
            (_, name) => self.has(name),
        }
    }
}

pub fn changed<'a>(before: &'a Items, after: &'a Items) -> BTreeSet<&'a String> {
    before.keys().chain(after.keys()).filter(|item| before.get(*item) != after.get(*item)).collect()
}

pub fn first_difference(before: &Files, after: &Files) -> Option<String> {
    let path = before.keys().chain(after.keys()).find(|path| before.get(*path) != after.get(*path))?;
    Some(format!("{} was {:?} and is {:?}", path.display(), before.get(path), after.get(path)))
}

pub fn strayed_secret(home: &Home, before: &Files, after: &Files) -> Option<Finding> {
    let env = home.sandbox.path(ENV);
    let mut new = after.iter().filter(|(path, text)| **path != env && before.get(*path) != Some(text));
    new.find(|(_, text)| text.contains(MARK)).map(|(path, _)| (STRAYED, path.display().to_string()))
}

/// A step that was saved, or was said to be in place already.
pub struct Trial<'a> {
    pub home: &'a Home,
    pub step: &'a Step,
    pub open: View,
    pub before: &'a State,
    pub after: &'a State,
    pub outcome: &'a Value,
    pub was_asked: bool,
}

impl Trial<'_> {
    pub fn findings(&self) -> Vec<Finding> {
        let mut found = self.untrue_claims();
        for view in VIEWS {
            found.extend(self.side_effects(view));
            found.extend(self.stop(view));
            if !self.was_asked {
                found.extend(self.powers_and_guards(view));
            }
        }
        found.extend(Place::all().into_iter().flat_map(|place| self.stray_writes(place)));
        found.extend(self.damage());
        found
    }

    fn remarks(&self) -> impl Iterator<Item = &Value> {
        ["cautions", "notes"].into_iter().flat_map(|field| self.outcome[field].as_array().unwrap())
    }

    fn untrue_claims(&self) -> Vec<Finding> {
        let names = Names::of(self.remarks());
        let is_excused = |excuse| match excuse {
            Excuse::None => false,
            Excuse::Remark(view) if view.is_none() || view == self.open => self.remarks().next().is_some(),
            Excuse::Remark(view) | Excuse::Naming(view) => names.has_view(view),
        };
        let binding = self.step.claims.iter().filter(|(excuse, _)| !is_excused(*excuse));
        binding.filter_map(|(_, check)| Some((UNTRUE, check(self.after)?))).collect()
    }

    /// Beyond the layers that the step is aimed at, naming the item does not tell the user where it changes.
    fn is_named(&self, item: &str, view: View, is_within_aim: bool) -> bool {
        let remarks = Names::of(self.remarks());
        let all = Names::of(self.remarks().chain([&self.outcome["summary"]]));
        match view {
            _ if is_within_aim && all.has_item(item, view, self.after) => true,
            // There is one `.env`, so a variable's name says where it is.
            _ if split(item).0 == "env" && remarks.has_item(item, view, self.after) => true,
            _ if view == self.open && is_within_aim => false,
            _ => remarks.has_view(view) || (remarks.has_view(None) && all.has_item(item, view, self.after)),
        }
    }

    /// A secret in the request goes to a new global variable, whatever layer the step is aimed at.
    fn is_stored_secret(&self, item: &str) -> bool {
        let [was, now] = [self.before, self.after].map(|state| state.at(Place::Global, item));
        let is_sent = |value: &str| value.contains(MARK) && self.step.fields.to_string().contains(value);
        split(item).0 == "env" && was.is_null() && now.as_str().is_some_and(is_sent)
    }

    fn side_effects(&self, view: View) -> Vec<Finding> {
        let (before, after) = (&self.before.loaded[&view], &self.after.loaded[&view]);
        let is_reached = self.step.places.iter().any(|place| place.reaches(view));
        let mut items = changed(&before.items, &after.items);
        items.retain(|item| !self.is_stored_secret(item));
        // A Fermi that does not start has no model, and stopping has a rule of its own.
        items.retain(|item| (before.starts && after.starts) || !["model", "level"].contains(&item.as_str()));
        items.retain(|item| {
            !((is_reached && self.step.may_touch(item)) || self.is_named(item, view, is_reached))
        });
        let show = |item: &String| {
            let [was, now] = [self.before, self.after].map(|state| state.used(view, item));
            (UNNAMED, format!("{} used {item} = {was}, and now {now}", name_of(view)))
        };
        items.into_iter().map(show).collect()
    }

    /// Finds the loss of what is hidden or switched off too.
    fn stray_writes(&self, place: Place) -> Vec<Finding> {
        let is_aimed = self.step.is_followed || self.step.places.contains(&place);
        let is_seen = is_aimed || place.view() == self.open;
        let mut items = changed(&self.before.written[&place], &self.after.written[&place]);
        items.retain(|item| !INDIRECT.contains(&item.as_str()) && !self.is_stored_secret(item));
        items.retain(|item| {
            !((is_aimed && self.step.may_touch(item)) || self.is_named(item, place.view(), is_seen))
        });
        let show = |item: &String| {
            let [was, now] = [self.before, self.after].map(|state| state.at(place, item));
            (UNNAMED, format!("{place:?} had {item} = {was}, and now {now}"))
        };
        let mut found: Vec<_> = items.into_iter().map(show).collect();

        let path = self.home.settings(place);
        let [was, now] =
            [self.before, self.after].map(|state| state.files.get(&path).map_or("", String::as_str));
        // Undo may take back the very edit that wrote a comment.
        for (key, _) in entries(&parsed(&path, now).unwrap_or_default()).filter(|_| self.step.call != "undo")
        {
            let comment = format!("// about {key}.");
            if was.contains(&comment) && !now.contains(&comment) && !self.step.may_touch(key) {
                found.push((UNNAMED, format!("{place:?} lost its comment on {key}")));
            }
        }
        found
    }

    fn stop(&self, view: View) -> Option<Finding> {
        let stopped = |view| self.before.loaded[&view].starts && !self.after.loaded[&view].starts;
        let cautions = Names::of(self.outcome["cautions"].as_array().unwrap());
        let is_told = self.was_asked && (view == self.open || stopped(None) || cautions.has_view(view));
        (stopped(view) && !is_told)
            .then(|| (STOPPED, format!("in {}, and no question named it", name_of(view))))
    }

    fn powers_and_guards(&self, view: View) -> Vec<Finding> {
        let [before, after] = [self.before, self.after].map(|state| &state.loaded[&view].items);
        let place = name_of(view);
        let mut found = Vec::new();
        if looseness(after) > looseness(before) {
            found.push((GAINED, format!("{place} is now in {}", after["permission_mode"])));
        }
        let [had, has] = [before, after].map(|items| acts(items, &["mcp_servers.", "hooks.", "rules.allow"]));
        found.extend(has.difference(&had).map(|power| (GAINED, format!("{place} gained {power}"))));
        let [had, has] = [before, after].map(|items| acts(items, &["hooks.", "rules.deny"]));
        found.extend(had.difference(&has).map(|guard| (LOST, format!("{place} lost {guard}"))));
        found
    }

    fn damage(&self) -> Vec<Finding> {
        let mut found = Vec::new();
        for (path, text) in
            self.after.files.iter().filter(|(path, _)| path.extension() == Some("json".as_ref()))
        {
            let is_sound = |text: &str| {
                parsed(path, text).is_some() && JsonFile::parse(path, text).duplicates().is_empty()
            };
            let old = self.before.files.get(path);
            // Undoing a repair gives back a broken file, as it must.
            let may_break = self.step.call == "undo" && self.step.may_touch("*");
            if old != Some(text) && !may_break && old.is_none_or(|old| is_sound(old)) && !is_sound(text) {
                found.push((DAMAGED, format!("{} is now {text:?}", path.display())));
            }
        }
        found
    }
}

fn looseness(items: &Items) -> u8 {
    match items["permission_mode"].as_str() {
        Some("read_only") => 0,
        Some("yolo") => 2,
        _ => 1,
    }
}

/// What the items of these kinds run, allow or deny, under whatever name.
fn acts(items: &Items, kinds: &[&str]) -> BTreeSet<String> {
    let act = |(item, value): (&String, &Value)| match split(item).0 {
        "rules" => item.clone(),
        family => format!("{family} {}", json!([value["event"], value["command"], value["args"]])),
    };
    items.iter().filter(|(item, _)| kinds.iter().any(|kind| item.starts_with(kind))).map(act).collect()
}
