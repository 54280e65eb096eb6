//! The settings that are one value each: those of General, and the mode on Permissions.

use base::{MessageKey, Result, Text};
use fermi::compare::{self, Choice, Row};
use fermi::settings::{Key, Setting};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::placement::Placement;
use crate::Context;

/// A setting, with the words that explain it.
#[derive(Serialize, TS)]
pub struct GeneralRow {
    #[serde(flatten)]
    pub row: Row,
    pub help: Text,
    pub has_effect: bool,
    /// One for each of its cells.
    pub placements: Vec<Placement>,
    /// Those of its options that have an explanation of their own.
    pub explained: Vec<ExplainedChoice>,
}

/// A value of a setting, and what choosing it means.
#[derive(Serialize, TS)]
pub struct ExplainedChoice {
    pub value: Value,
    pub label: Text,
    pub help: Text,
}

pub(super) fn help(key: &str) -> Text {
    Text::or_verbatim(&["setting.", key, ".help"], "")
}

fn explained(Choice { value, label }: &Choice) -> Option<ExplainedChoice> {
    let help = Text::new(MessageKey::find(&[&label.key, ".help"])?);
    Some(ExplainedChoice { value: value.clone(), label: label.clone(), help })
}

/// The settings that are one value each.
pub fn general(Context { app, .. }: Context) -> Result<Vec<GeneralRow>> {
    let report = app.report();
    let view = |row: Row| {
        let key = Key { setting: Setting::named(&row.key), entry: None };
        GeneralRow {
            help: help(&row.key),
            has_effect: key.setting.has_effect,
            placements: row.cells.iter().map(|cell| Placement::of(&report, key, cell.layer)).collect(),
            explained: row.options.iter().filter_map(explained).collect(),
            row,
        }
    };
    Ok(compare::rows(&report, true).into_iter().map(view).collect())
}
