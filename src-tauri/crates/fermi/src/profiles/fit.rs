//! A profile beside what Fermi does in one place.

use std::collections::HashSet;

use base::{Text, text};

use super::{Profile, Setup, States, Switch};
use crate::models::nearest_level;
use crate::providers::Providers;
use crate::settings::{Setting, words};

/// One thing that a profile sets.
#[derive(Clone, Copy, PartialEq)]
pub enum Part<'a> {
    Model,
    Level(&'a str),
    Mode,
    /// A server or a skill.
    Item(&'a str),
}

/// How a place stands to one part.
#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    Same,
    Differs,
    /// The place has no such server or skill to switch on, or its model has no such level and is at the nearest.
    Lacking,
}

impl Part<'_> {
    pub fn label(self) -> Text {
        match self {
            Self::Model => Setting::named("default_model").label(),
            Self::Level(level) => text!("profiles.thinking", level = words::level(level)),
            Self::Mode => Setting::named("permission_mode").label(),
            Self::Item(name) => Text::verbatim(name),
        }
    }

    /// The first few by name, and a count of the rest. None if there are none.
    pub fn list(parts: &[Self]) -> Option<Text> {
        const MOST_NAMED: usize = 5;
        let labels = parts.iter().take(MOST_NAMED).map(|part| part.label());
        let named = labels.reduce(|first, next| text!("profiles.pair", first = first, next = next))?;
        Some(match parts.len().saturating_sub(MOST_NAMED) {
            0 => named,
            count => text!("profiles.and_more", named = named, count = count),
        })
    }
}

fn same_if(is_same: bool) -> Fit {
    if is_same { Fit::Same } else { Fit::Differs }
}

fn switches<'a>(all: &'a [Switch], states: &States) -> impl Iterator<Item = (Part<'a>, Fit)> {
    all.iter().map(move |switch| match switch.find_in(states, all) {
        (name, None) if switch.on => (Part::Item(name), Fit::Lacking),
        (name, state) => (Part::Item(name), same_if(state.unwrap_or(false) == switch.on)),
    })
}

fn unlisted<'a>(all: &[Switch], states: &'a States) -> impl Iterator<Item = &'a str> {
    let listed: HashSet<&str> = all.iter().map(|switch| switch.find_in(states, all).0).collect();
    states.keys().map(String::as_str).filter(move |name| !listed.is_empty() && !listed.contains(name))
}

impl Profile {
    /// The level that it comes to with the model of `setup`, if that model takes one.
    pub fn level_in<'a>(&self, setup: &'a Setup) -> Option<&'a str> {
        nearest_level(self.level.as_ref()?, &setup.levels)
    }

    /// Each of its parts, and how `setup` stands to it.
    pub fn fits<'a>(&'a self, setup: &Setup, providers: &Providers) -> impl Iterator<Item = (Part<'a>, Fit)> {
        let has_model = self.model_name(providers).map(|name| setup.model.as_deref() == Some(name));
        let level = self.level.as_deref().map(|wanted| match self.level_in(setup) {
            Some(level) if level != setup.level => (Part::Level(wanted), Fit::Differs),
            Some(level) if level == wanted => (Part::Level(wanted), Fit::Same),
            _ => (Part::Level(wanted), Fit::Lacking),
        });
        let model = has_model.map(|has_it| (Part::Model, same_if(has_it)));
        let mode = self.mode.map(|mode| (Part::Mode, same_if(mode == setup.mode)));
        let settings = [model, level, mode].into_iter().flatten();
        settings.chain(switches(&self.servers, &setup.servers)).chain(switches(&self.skills, &setup.skills))
    }

    /// If `setup` matches it, the parts that the place lacks. A place that lacks them all does not match.
    pub fn matched_by(&self, setup: &Setup, providers: &Providers) -> Option<Vec<Part<'_>>> {
        let (mut lacking, mut has_any) = (Vec::new(), false);
        for (part, fit) in self.fits(setup, providers) {
            match fit {
                Fit::Same => has_any = true,
                Fit::Lacking => lacking.push(part),
                Fit::Differs => return None,
            }
        }
        has_any.then_some(lacking)
    }

    /// The servers and skills of `setup` that it says nothing about, though it lists others of their kind.
    pub fn unlisted<'a>(&self, setup: &'a Setup) -> impl Iterator<Item = &'a str> {
        unlisted(&self.servers, &setup.servers).chain(unlisted(&self.skills, &setup.skills))
    }
}
