//! The General page.

use base::{MessageKey, Result, Text};
use fermi::compare::{self, Choice, Row};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::Context;

/// A setting, with the words that explain it.
#[derive(Serialize, TS)]
pub struct GeneralRow {
    #[serde(flatten)]
    pub row: Row,
    pub help: Text,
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
    let view = |row: Row| GeneralRow {
        help: help(&row.key),
        explained: row.options.iter().filter_map(explained).collect(),
        row,
    };
    Ok(compare::rows(&app.report(), true).into_iter().map(view).collect())
}
