//! What Compare shows. Here, each setting across the layers: what each says, and which Fermi uses.

pub mod actions;
pub mod aligned;
pub mod details;
pub mod listing;
pub mod matrix;

use std::collections::HashMap;

use base::{Text, text};
use files::jsonc::{JsonFile, entries, same, same_if_any, strings};
use indexmap::IndexSet;
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

pub use crate::differences::values::{applying, describe};
use crate::models::Source;
use crate::problem::Problem;
use crate::settings::table::{Group, SETTINGS, ValueKind};
use crate::settings::words;
use crate::settings::{HINT_LEVELS, Key, Settings};
use crate::{Layer, Report};

/// What becomes of one layer's value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CellState {
    Absent,
    Used,
    Overridden,
    /// It repeats what would apply without it.
    SameAsBelow,
    Ignored,
}

/// What one layer says of one setting.
#[derive(Serialize, TS)]
pub struct Cell {
    pub layer: Layer,
    pub state: CellState,
    pub value: Option<Value>,
    pub shown: Option<Text>,
    /// What applies with this layer on top, its own value or an inherited one.
    pub applies: Value,
    pub inherits_from: Option<Layer>,
    pub why_ignored: Option<Text>,
    /// The problem that explains `why_ignored`.
    pub problem: Option<String>,
}

/// A value that a setting's control offers.
#[derive(Serialize, TS)]
pub struct Choice {
    pub value: Value,
    pub label: Text,
}

/// One setting across the layers, and the value that results.
#[derive(Serialize, TS)]
pub struct Row {
    pub key: String,
    pub label: Text,
    pub group: Group,
    pub kind: ValueKind,
    pub global_only: bool,
    pub options: Vec<Choice>,
    pub cells: Vec<Cell>,
    pub shown: Text,
    pub source: Source,
    /// A project's layer, or an ignored value, makes it worth a look.
    pub differs: bool,
}

/// Every scalar setting, then every entry that any layer has.
pub fn keys(settings: &Settings) -> Vec<String> {
    let mut keys = IndexSet::new();
    for setting in SETTINGS.iter().filter(|setting| setting.group != Group::Hidden) {
        if setting.is_scalar() {
            keys.insert(setting.key.to_owned());
            continue;
        }
        for (_, file) in &settings.files {
            let collection = &file.intended()[setting.key];
            let names = entries(collection).map(|(name, _)| name.clone()).chain(strings(collection));
            keys.extend(names.filter(|name| !name.is_empty()).map(|name| format!("{}.{name}", setting.key)));
        }
    }
    keys.into_iter().collect()
}

/// Whether a project's layer says for `key` only what would apply anyway.
pub fn repeats_below(settings: &Settings, layer: Layer, key: Key) -> bool {
    let own = settings.file(layer).and_then(|file| key.value_in(&file.value));
    let below = settings.below(layer);
    // A level that equals its default may still be what keeps the pair valid.
    let inherited = match HINT_LEVELS.iter().position(|level| *level == key.setting.key) {
        Some(index) => Some(below.hint_levels()[index].clone()),
        None => applying(&below, key),
    };
    matches!(layer, Layer::Private | Layer::Project)
        && own.is_some()
        // What a broken file says will apply again once it is mended.
        && below.files.iter().all(|(_, file)| file.fault.is_none())
        && same_if_any(own.as_ref(), inherited.as_ref())
}

/// The settings as Compare and the Settings page show them.
pub fn rows(report: &Report, scalars_only: bool) -> Vec<Row> {
    let table = Table::of(report);
    let keys = keys(&report.settings);
    let keys = keys.iter().filter_map(|key| Key::parse(key).ok());
    keys.filter(|key| !scalars_only || key.entry.is_none()).map(|key| table.row(key)).collect()
}

/// Builds rows one by one, and says what it can of a key without building its row.
pub struct Table<'a> {
    report: &'a Report,
    /// By file and key.
    ignoring: HashMap<(&'a str, &'a str), &'a Problem>,
}

impl<'a> Table<'a> {
    pub fn of(report: &'a Report) -> Self {
        let ignoring = report.problems.iter().filter(|problem| problem.no_effect);
        let ignoring = ignoring
            .filter_map(|problem| Some(((problem.file.path.as_str(), problem.subject.as_deref()?), problem)));
        Self { report, ignoring: ignoring.collect() }
    }

    /// A project's layer has a value for `key`, or some value is ignored.
    pub fn differs(&self, key: Key) -> bool {
        self.report.settings.files.iter().any(|(layer, file)| {
            (*layer != Layer::Global || file.fault.is_some() || self.problem(key, file).is_some())
                && key.value_in(file.intended()).is_some()
        })
    }

    /// Some layer only repeats what would apply without it.
    pub fn repeats(&self, key: Key) -> bool {
        self.report.settings.files.iter().any(|(layer, file)| {
            *layer != Layer::Global
                && key.value_in(file.intended()).is_some()
                && self.cell(key, *layer, file).state == CellState::SameAsBelow
        })
    }

    /// Why `file`'s value for `key` has no effect.
    fn problem(&self, key: Key, file: &JsonFile) -> Option<(String, Text)> {
        self.ignoring
            .get(&(&*file.path.to_string_lossy(), key.to_string().as_str()))
            .map(|problem| (problem.id.clone(), problem.message.clone()))
    }

    pub fn row(&self, key: Key) -> Row {
        let Report { settings, providers, in_use, .. } = self.report;
        let cells: Vec<Cell> =
            settings.files.iter().map(|(layer, file)| self.cell(key, *layer, file)).collect();
        let (shown, source) = match (key.setting.kind, &in_use.model) {
            (ValueKind::Model, Some(model)) => (Some(Text::verbatim(&model.label)), in_use.model_source),
            (ValueKind::Level, Some(_)) => (Some(words::level(in_use.level_sent())), in_use.level_source),
            _ => {
                let value = applying(settings, key);
                let is_raw = |(_, raw): &(Layer, Value)| {
                    value
                        .as_ref()
                        .is_some_and(|value| same(value, raw) || *value != key.setting.default_value())
                };
                let source = settings
                    .raw(key)
                    .filter(is_raw)
                    .map_or(Source::Default, |(layer, _)| Source::Layer(layer));
                (value.map(|value| describe(key, &value, providers)), source)
            }
        };
        let choice = |value: Value| Choice { label: words::scalar(key.setting, &value), value };
        Row {
            key: key.to_string(),
            label: key.label(),
            group: key.setting.group,
            kind: key.setting.kind,
            global_only: key.setting.global_only,
            options: key.setting.options().into_iter().map(choice).collect(),
            shown: shown.map_or_else(|| text!("word.not_set"), |shown| self.report.redactor.message(&shown)),
            source,
            differs: self.differs(key),
            cells,
        }
    }

    fn cell(&self, key: Key, layer: Layer, file: &JsonFile) -> Cell {
        let settings = &self.report.settings;
        let value = key.value_in(file.intended());
        let (problem, why_ignored) = match (&value, &file.fault, self.problem(key, file)) {
            (Some(_), Some(_), _) => (None, Some(text!("compare.file_ignored"))),
            (Some(_), None, Some((id, message))) => (Some(id), Some(message)),
            _ => (None, None),
        };
        let state = match value {
            None => CellState::Absent,
            Some(_) if why_ignored.is_some() => CellState::Ignored,
            Some(_) if repeats_below(settings, layer, key) => CellState::SameAsBelow,
            Some(_) => {
                // A higher layer that only repeats this value has not overridden it.
                let is_beaten = settings
                    .raw(key)
                    .is_some_and(|(top, raw)| top != layer && !same_if_any(Some(&raw), value.as_ref()));
                if is_beaten { CellState::Overridden } else { CellState::Used }
            }
        };
        let redacted = |value: Value| self.report.redactor.json("", &value);
        let value = value.map(redacted);
        Cell {
            layer,
            state,
            shown: value.as_ref().map(|value| describe(key, value, &self.report.providers)),
            value,
            applies: applying(&settings.up_to(layer), key).map(redacted).unwrap_or_default(),
            inherits_from: settings.below(layer).raw(key).map(|(layer, _)| layer),
            why_ignored,
            problem,
        }
    }
}
