//! How a profile names things, so that it survives a rename, and the undoing of one.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Profile, Setup, States};
use crate::providers::Providers;

const FORMER_NAMES_KEPT: usize = 5;

/// A model, server or skill.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Named {
    pub name: String,
    /// Newest first. One counts only where nothing has a later name: after Undo, or in another project.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<String>>", optional)]
    pub formerly: Vec<String>,
}

/// Whether a profile has a server or skill on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Switch {
    #[serde(flatten)]
    pub item: Named,
    pub on: bool,
}

/// The kinds of things that profiles name.
#[derive(Clone, Copy)]
pub enum Renamed {
    Model,
    Server,
    Skill,
}

/// A name that a change replaces.
#[derive(Clone)]
pub struct Rename {
    pub kind: Renamed,
    pub old: String,
    pub new: String,
}

impl Named {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), formerly: Vec::new() }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        [&self.name].into_iter().chain(&self.formerly).map(String::as_str)
    }

    fn rename(&mut self, new: &str) {
        let others = self.names().filter(|name| *name != new).take(FORMER_NAMES_KEPT);
        *self = Self { formerly: others.map(str::to_owned).collect(), name: new.to_owned() };
    }
}

impl Switch {
    /// What it is called among `states`, and whether it is on there. It never takes a name from another of `all`.
    pub fn find_in<'a>(&'a self, states: &States, all: &[Self]) -> (&'a str, Option<bool>) {
        let is_free = |name: &str| name == self.item.name || all.iter().all(|other| other.item.name != name);
        let mut names = self.item.names().filter(|name| is_free(name));
        names.find_map(|name| Some((name, Some(*states.get(name)?)))).unwrap_or((&self.item.name, None))
    }
}

impl Profile {
    /// Takes in a rename that was made in a place with this `setup` and these `providers`. True if it had to.
    pub fn follow(
        &mut self,
        Rename { kind, old, new }: &Rename,
        setup: &Setup,
        providers: &Providers,
    ) -> bool {
        let (switches, states) = match kind {
            Renamed::Server => (&mut self.servers, &setup.servers),
            Renamed::Skill => (&mut self.skills, &setup.skills),
            Renamed::Model => {
                let is_meant = self.model_name(providers) == Some(old);
                return self.model.as_mut().filter(|_| is_meant).map(|model| model.rename(new)).is_some();
            }
        };
        let Some(index) = switches.iter().position(|own| own.find_in(states, switches).0 == old) else {
            return false;
        };
        let mut renamed = switches.remove(index);
        renamed.item.rename(new);
        // What was listed under the new name was an earlier item, which is gone.
        switches.retain(|other| other.item.name != *new);
        switches.insert(index.min(switches.len()), renamed);
        true
    }

    /// The same with each thing under the name that it has in `setup`.
    pub fn as_named_in(&self, setup: &Setup, providers: &Providers) -> Self {
        let named = |all: &[Switch], states: &States| {
            let named = |own: &Switch| {
                let mut switch = own.clone();
                switch.item.rename(own.find_in(states, all).0);
                switch
            };
            all.iter().map(named).collect()
        };
        let mut model = self.model.clone();
        if let Some((model, name)) = model.as_mut().zip(self.model_name(providers)) {
            model.rename(name);
        }
        Self {
            model,
            servers: named(&self.servers, &setup.servers),
            skills: named(&self.skills, &setup.skills),
            ..self.clone()
        }
    }
}
