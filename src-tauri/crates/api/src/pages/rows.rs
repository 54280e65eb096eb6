//! The lists of servers, skills, hooks and agents: one row for each item, however many layers name it.

use std::collections::BTreeMap;

use base::{Text, message, text};
use fermi::found::{Found, Standing};
use fermi::namesakes::{Entry, Namesakes};
use fermi::{Layer, Report};
use serde::Serialize;
use ts_rs::TS;

/// An item as it is defined here, with the standing that it has here.
#[derive(Serialize, TS)]
pub struct ItemRow<T> {
    #[serde(flatten)]
    pub item: Found<T>,
    /// The other definitions of its name, highest first.
    pub overridden: Vec<Found<T>>,
    /// One for each layer that can be chosen. Empty if it cannot be switched.
    pub switches: Vec<RowSwitch>,
}

/// A row's switch while `layer` is the chosen one.
#[derive(Serialize, TS)]
pub struct RowSwitch {
    pub layer: Layer,
    pub on: bool,
    /// Where its state comes from, if the switch alone would mislead.
    pub note: Option<Text>,
    /// The layer that would switch it off for this project only, where that is offered.
    pub off_here: Option<Layer>,
}

/// How the switch of a server or hook stands in a layer.
pub(super) fn by_entries<T: Entry>(namesakes: &Namesakes<T>, layer: Layer) -> Option<bool> {
    Some(namesakes.up_to(namesakes.deciding_layer(layer)).is_on())
}

/// `is_on` says how the switch stands in a layer, if there is one.
pub(super) fn rows<T: Entry, U>(
    report: &Report,
    all: &[Found<T>],
    view: impl Fn(&Found<T>) -> Found<U>,
    is_on: impl Fn(&Namesakes<T>, Layer) -> Option<bool>,
) -> Vec<ItemRow<U>> {
    let mut by_name: BTreeMap<&str, Vec<&Found<T>>> = BTreeMap::new();
    for found in all {
        by_name.entry(&found.name).or_default().push(found);
    }
    let is_winner = |found: &&Found<T>| matches!(found.standing, Standing::Loaded | Standing::Off);
    let mut rows = Vec::new();
    for entries in by_name.values() {
        let namesakes = Namesakes::new(entries.iter().copied(), &report.settings);
        let mut others: Vec<_> = entries.iter().copied().filter(|found| !T::is_marker(found)).collect();
        let winner = entries.iter().copied().find(is_winner);
        let head = winner.filter(|found| !T::is_marker(found)).or(namesakes.definition());
        if let Some((winner, head)) = winner.zip(head) {
            others.retain(|found| found.file.id != head.file.id);
            let overridden = others.extract_if(.., |found| found.standing == Standing::Hidden);
            let mut overridden: Vec<_> = overridden.map(&view).collect();
            overridden.reverse();
            let item = Found { standing: winner.standing, why: None, ..view(head) };
            let switches = switches(report, &item, |layer| is_on(&namesakes, layer));
            rows.push(ItemRow { item, overridden, switches });
        }
        // What Fermi cannot load needs attention of its own.
        let alone = |found| ItemRow { item: view(found), overridden: Vec::new(), switches: Vec::new() };
        rows.extend(others.into_iter().map(alone));
    }
    rows
}

fn switches<U>(report: &Report, item: &Found<U>, is_on: impl Fn(Layer) -> Option<bool>) -> Vec<RowSwitch> {
    let is_on_here = item.standing == Standing::Loaded;
    let is_inherited = item.layer <= Layer::Global;
    let has_project = report.settings.file(Layer::Project).is_some();
    let differs_from_global = is_on(Layer::Global) != Some(is_on_here);
    let switch = |layer| {
        let on = is_on(layer)?;
        let note = match (on == is_on_here, is_on_here) {
            (false, true) => Some(message!("found.on_here")),
            (false, false) => Some(message!("found.off_here")),
            (true, true) => differs_from_global.then_some(message!("found.on_only_here")),
            (true, false) => differs_from_global.then_some(message!("found.off_only_here")),
        };
        let off_here = (has_project && is_inherited && is_on_here).then_some(layer.max(Layer::Private));
        Some(RowSwitch { layer, on, note: note.map(|key| text!(key)), off_here })
    };
    let layers = report.settings.files.iter().map(|(layer, _)| *layer);
    layers.filter(|layer| *layer != Layer::Launch).filter_map(switch).collect()
}
