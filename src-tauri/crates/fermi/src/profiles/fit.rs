//! A profile beside what Fermi does in one place.

use std::collections::HashSet;

use base::{Text, text};

use super::{Profile, Setup, States, Switch};
use crate::models::nearest_level;
use crate::providers::Providers;
use crate::settings::Setting;

/// One thing that a profile sets.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part<'a> {
    Model,
    Level,
    Mode,
    Server(&'a str),
    Skill(&'a str),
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
            Self::Level => Setting::named("thinking_level").label(),
            Self::Mode => Setting::named("permission_mode").label(),
            Self::Server(name) | Self::Skill(name) => Text::verbatim(name),
        }
    }

    /// The first few by name, and a count of the rest.
    pub fn list(parts: &[Self]) -> Text {
        const MOST_NAMED: usize = 5;
        let labels = parts.iter().take(MOST_NAMED).map(|part| part.label());
        let named = labels.reduce(|first, next| text!("profiles.pair", first = first, next = next));
        let named = named.unwrap_or_else(|| text!("word.none"));
        match parts.len().saturating_sub(MOST_NAMED) {
            0 => named,
            count => text!("profiles.and_more", named = named, count = count),
        }
    }
}

fn same_if(is_same: bool) -> Fit {
    if is_same { Fit::Same } else { Fit::Differs }
}

fn switches<'a>(all: &'a [Switch], states: &States) -> impl Iterator<Item = (&'a str, Fit)> {
    all.iter().map(move |switch| match switch.find_in(states, all) {
        (name, None) if switch.on => (name, Fit::Lacking),
        (name, state) => (name, same_if(state.unwrap_or(false) == switch.on)),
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
        let model = self.model_name(providers).map(|name| same_if(setup.model.as_deref() == Some(name)));
        let level = self.level.as_ref().map(|wanted| match self.level_in(setup) {
            Some(level) if level != setup.level => Fit::Differs,
            Some(level) if level == wanted => Fit::Same,
            _ => Fit::Lacking,
        });
        let mode = self.mode.map(|mode| same_if(mode == setup.mode));
        let settings = [(Part::Model, model), (Part::Level, level), (Part::Mode, mode)];
        (settings.into_iter().filter_map(|(part, fit)| Some((part, fit?))))
            .chain(switches(&self.servers, &setup.servers).map(|(name, fit)| (Part::Server(name), fit)))
            .chain(switches(&self.skills, &setup.skills).map(|(name, fit)| (Part::Skill(name), fit)))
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
    pub fn unlisted<'a>(&self, setup: &'a Setup) -> Vec<Part<'a>> {
        let servers = unlisted(&self.servers, &setup.servers).map(Part::Server);
        servers.chain(unlisted(&self.skills, &setup.skills).map(Part::Skill)).collect()
    }
}
