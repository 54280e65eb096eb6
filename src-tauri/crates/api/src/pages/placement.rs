//! How a setting stands in one layer, which its row says before anything is changed.

use base::{Text, text};
use fermi::compare::{applying, describe};
use fermi::models::Source;
use fermi::settings::Key;
use fermi::{Layer, Report};
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct Placement {
    pub layer: Layer,
    /// The layer has a value of its own, which can be reset.
    pub is_set: bool,
    /// Where the value comes from with this layer on top.
    pub source: Source,
    /// A higher layer decides in the open project, whatever this one says.
    pub outranked: Option<Outranked>,
}

/// The layer that decides, and what it says.
#[derive(Serialize, TS)]
pub struct Outranked {
    pub by: Layer,
    pub value: Text,
}

impl Placement {
    pub(super) fn of(report: &Report, key: Key, layer: Layer) -> Self {
        let Report { settings, providers, redactor, .. } = report;
        let own = settings.up_to(layer);
        // A higher layer wins even where it repeats today's value, or holds one that Fermi cannot use.
        let higher = settings.raw(key).map(|(top, _)| top).filter(|top| own.file(*top).is_none());
        let value = || match applying(settings, key) {
            Some(value) => redactor.message(&describe(key, &value, providers)),
            None => text!("word.not_set"),
        };
        Self {
            layer,
            is_set: settings.file(layer).is_some_and(|file| key.value_in(file.intended()).is_some()),
            source: own.raw(key).map_or(Source::Default, |(layer, _)| Source::Layer(layer)),
            outranked: higher.map(|by| Outranked { by, value: value() }),
        }
    }
}
