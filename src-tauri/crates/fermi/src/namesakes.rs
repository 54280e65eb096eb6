//! The entries that one name has in the layers, and what switching it in a layer takes.

use crate::Layer;
use crate::agents::AgentDetails;
use crate::found::{Found, Standing};
use crate::hooks::{Hook, HookDetails};
use crate::mcp::ServerDetails;
use crate::mcp::server::Server;
use crate::settings::Settings;
use crate::skills::Skill;

/// What tells the entries of one name apart.
pub trait Entry: Sized {
    /// It defines nothing, and only switches a lower one off.
    fn is_marker(_: &Found<Self>) -> bool {
        false
    }

    /// It stands in a place that Fermi reads.
    fn is_read(&self) -> bool {
        true
    }

    /// Its own text says that it is off.
    fn is_disabled(&self) -> bool {
        false
    }

    /// The two would do the same if both were on.
    fn is_copy_of(&self, _: &Self) -> bool {
        false
    }
}

impl Entry for Skill {}

impl Entry for AgentDetails {}

impl Entry for ServerDetails {
    fn is_marker(found: &Found<Self>) -> bool {
        found.details.is_read && found.details.server.only_switches_off()
    }

    fn is_read(&self) -> bool {
        self.is_read
    }

    fn is_disabled(&self) -> bool {
        self.server.disabled
    }

    fn is_copy_of(&self, other: &Self) -> bool {
        Server { disabled: other.server.disabled, ..self.server.clone() } == other.server
    }
}

impl Entry for HookDetails {
    fn is_marker(found: &Found<Self>) -> bool {
        found.layer != Layer::Global && found.standing != Standing::Skipped && found.details.hook.is_stub()
    }

    fn is_disabled(&self) -> bool {
        self.hook.disabled
    }

    fn is_copy_of(&self, other: &Self) -> bool {
        let own = Hook { disabled: other.hook.disabled, ..self.hook.clone() };
        own.to_entry() == other.hook.to_entry()
    }
}

/// What must be written for a switch to count in a layer.
pub enum Switching<'a, T> {
    Nothing,
    /// Set or clear `disabled` in this entry.
    Flag(&'a Found<T>),
    /// Without this entry, the layer below says what is wanted.
    Remove(&'a Found<T>),
    /// Put an off-marker for this definition in the layer.
    Mark(&'a Found<T>),
    /// Fermi replaces an entry whole, so only a copy of this definition can switch it on in the layer.
    Copy(&'a Found<T>),
}

/// The entries of one name that Fermi reads, lowest first.
pub struct Namesakes<'a, T> {
    entries: Vec<&'a Found<T>>,
    settings: &'a Settings,
}

impl<'a, T: Entry> Namesakes<'a, T> {
    /// `entries` all have one name, and come lowest first.
    pub fn new(entries: impl Iterator<Item = &'a Found<T>>, settings: &'a Settings) -> Self {
        let counts = |found: &&Found<T>| found.details.is_read() && found.standing != Standing::Skipped;
        Self { entries: entries.filter(counts).collect(), settings }
    }

    /// Those of `all` that are called `name`.
    pub fn of(all: &'a [Found<T>], name: &str, settings: &'a Settings) -> Self {
        Self::new(all.iter().filter(|found| found.name == name), settings)
    }

    /// Not the layers' usual order in the home folder, where the global files are also the project's.
    pub fn rank(&self, layer: Layer) -> Option<usize> {
        let place = |layer| self.settings.files.iter().position(|(own, _)| *own == layer);
        place(layer).or_else(|| place(Layer::Global).filter(|_| layer == Layer::Project))
    }

    /// The entries as they are with `layer` on top.
    pub fn up_to(&self, layer: Layer) -> Self {
        let entries = self.entries.iter().filter(|found| self.rank(found.layer) <= self.rank(layer));
        Self { entries: entries.copied().collect(), settings: self.settings }
    }

    /// The entry that says whether it is on.
    pub fn top(&self) -> Option<&'a Found<T>> {
        self.entries.last().copied()
    }

    /// The highest entry that says what it does.
    pub fn definition(&self) -> Option<&'a Found<T>> {
        self.entries.iter().copied().rfind(|found| !T::is_marker(found))
    }

    /// The entries that only switch it off.
    pub fn markers(&self) -> impl Iterator<Item = &'a Found<T>> {
        self.entries.iter().copied().filter(|found| T::is_marker(found))
    }

    /// The same entries but one.
    pub fn without(&self, gone: &Found<T>) -> Self {
        let entries = self.entries.iter().filter(|found| found.file.id != gone.file.id);
        Self { entries: entries.copied().collect(), settings: self.settings }
    }

    pub fn is_on(&self) -> bool {
        self.top().is_some_and(|top| !top.details.is_disabled())
    }

    /// The layer that a switch must write to: `chosen`, unless nothing written there could count.
    pub fn deciding_layer(&self, chosen: Layer) -> Layer {
        let Some(top) = self.top() else { return chosen };
        let is_outranked = chosen != Layer::Global && self.rank(top.layer) > self.rank(chosen);
        if is_outranked || self.up_to(chosen).definition().is_none() { top.layer } else { chosen }
    }

    /// The least that makes it on or off with `layer` on top, and leaves the other layers alone.
    pub fn switching(&self, layer: Layer, on: bool) -> Switching<'a, T> {
        let here = self.up_to(layer);
        let Some((top, definition)) = here.top().zip(here.definition()).filter(|_| here.is_on() != on) else {
            return Switching::Nothing;
        };
        if self.rank(top.layer) != self.rank(layer) {
            return if on { Switching::Copy(definition) } else { Switching::Mark(definition) };
        }
        let below = here.without(top);
        let adds_nothing = T::is_marker(top)
            || (!on && below.definition().is_some_and(|lower| top.details.is_copy_of(&lower.details)));
        match adds_nothing {
            true if below.is_on() == on => Switching::Remove(top),
            _ if T::is_marker(top) => Switching::Copy(definition),
            _ => Switching::Flag(top),
        }
    }
}
