//! The lists of servers, skills, hooks and agents: one row for each item, however many layers name it.

use base::{Text, message, text};
use fermi::found::{Found, Standing};
use fermi::namesakes::{Entry, Namesakes};
use fermi::{Layer, Report};
use serde::Serialize;
use ts_rs::TS;

use super::in_view::InView;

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

/// The rows in view, and what a page must know of the others.
#[derive(Serialize, TS)]
pub struct ItemsInView<T> {
    pub rows: Vec<ItemRow<T>>,
    /// How many rows the search finds.
    pub matching: usize,
    /// Of every row.
    pub names: Vec<String>,
    /// Some row is not one that comes with Fermi.
    pub has_own: bool,
    /// Fermi loads some row's item.
    pub has_loaded: bool,
}

/// A row before it is built.
struct Outline<'a, T> {
    head: &'a Found<T>,
    /// Every entry of its name, lowest first.
    entries: &'a [&'a Found<T>],
    /// The entry that says whether it is on. What Fermi cannot load has none.
    winner: Option<&'a Found<T>>,
}

impl<'a, T: Entry> Outline<'a, T> {
    /// The rows of one name.
    fn all(report: &'a Report, entries: &'a [&'a Found<T>]) -> impl Iterator<Item = Self> {
        let is_winner = |found: &&Found<T>| matches!(found.standing, Standing::Loaded | Standing::Off);
        let main = entries.iter().copied().find(is_winner).and_then(|winner| {
            let definition = || Namesakes::new(entries.iter().copied(), &report.settings).definition();
            let head = if T::is_marker(winner) { definition()? } else { winner };
            Some(Self { head, entries, winner: Some(winner) })
        });
        // What Fermi cannot load needs attention of its own.
        let main_head = main.as_ref().map(|main| main.head);
        let is_alone = move |found: &&Found<T>| {
            !T::is_marker(found)
                && main_head
                    .is_none_or(|head| found.file.id != head.file.id && found.standing != Standing::Hidden)
        };
        let alone = entries.iter().copied().filter(is_alone);
        main.into_iter().chain(alone.map(move |head| Self { head, entries, winner: None }))
    }

    fn standing(&self) -> Standing {
        self.winner.unwrap_or(self.head).standing
    }

    /// What needs attention first, then the user's own, then what comes with Fermi.
    fn rank(&self) -> u8 {
        match (self.standing(), self.head.layer) {
            (Standing::Skipped, _) => 0,
            (_, Layer::Bundled) => 2,
            _ => 1,
        }
    }

    fn row<U>(
        &self,
        report: &Report,
        view: impl Fn(&Found<T>) -> Found<U>,
        is_on: impl Fn(&Namesakes<T>, Layer) -> Option<bool>,
    ) -> ItemRow<U> {
        if self.winner.is_none() {
            return ItemRow { item: view(self.head), overridden: Vec::new(), switches: Vec::new() };
        }
        let is_overridden = |found: &&Found<T>| {
            found.standing == Standing::Hidden && !T::is_marker(found) && found.file.id != self.head.file.id
        };
        let overridden = self.entries.iter().copied().rev().filter(is_overridden).map(&view).collect();
        let item = Found { standing: self.standing(), why: None, ..view(self.head) };
        let namesakes = Namesakes::new(self.entries.iter().copied(), &report.settings);
        let switches = switches(report, &item, |layer| is_on(&namesakes, layer));
        ItemRow { item, overridden, switches }
    }
}

/// `is_on` says how the switch stands in a layer, if there is one.
pub(super) fn rows<T: Entry, U>(
    report: &Report,
    all: &[Found<T>],
    view: impl Fn(&Found<T>) -> Found<U>,
    is_on: impl Fn(&Namesakes<T>, Layer) -> Option<bool>,
) -> Vec<ItemRow<U>> {
    rows_in_view(report, all, &InView::default(), |_| String::new(), view, is_on).rows
}

/// Only some of the `rows`. A search looks in an item's name and its `words`.
pub(super) fn rows_in_view<T: Entry, U>(
    report: &Report,
    all: &[Found<T>],
    in_view: &InView,
    words: impl Fn(&Found<T>) -> String,
    view: impl Fn(&Found<T>) -> Found<U>,
    is_on: impl Fn(&Namesakes<T>, Layer) -> Option<bool>,
) -> ItemsInView<U> {
    let mut by_name: Vec<&Found<T>> = all.iter().collect();
    by_name.sort_by_key(|found| &found.name);
    let namesakes = by_name.chunk_by(|one, other| one.name == other.name);
    let mut outlines: Vec<_> = namesakes.flat_map(|entries| Outline::all(report, entries)).collect();
    outlines.sort_by_key(Outline::rank);
    ItemsInView {
        names: outlines.iter().map(|row| row.head.name.clone()).collect(),
        has_own: outlines.iter().any(|row| row.head.layer != Layer::Bundled),
        has_loaded: outlines.iter().any(|row| row.standing() == Standing::Loaded),
        matching: in_view.narrow(&mut outlines, |row| format!("{} {}", row.head.name, words(row.head))),
        rows: outlines.iter().map(|outline| outline.row(report, &view, &is_on)).collect(),
    }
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
