//! Values in plain words.

use base::{Text, text};
use files::jsonc::{plain, truthy};
use serde_json::Value;

use super::table::{Setting, ValueKind};

pub(crate) fn on_or_off(on: bool) -> Text {
    if on { text!("word.on") } else { text!("word.off") }
}

/// The name of a thinking level, or the level itself if it has none.
pub fn level(level: &str) -> Text {
    Text::or_verbatim(&["level.", level], level)
}

/// A single value in words. One that is not valid is shown as its JSON.
pub fn scalar(setting: &Setting, value: &Value) -> Text {
    match setting.kind {
        _ if setting.check(value).is_err() => Text::verbatim(&value.to_string()),
        ValueKind::Switch => on_or_off(truthy(value)),
        ValueKind::Choice(_) => {
            Text::or_verbatim(&["value.", setting.key, ".", &plain(value)], &plain(value))
        }
        ValueKind::Percent { .. } => Text::verbatim(&format!("{value}%")),
        ValueKind::Level => level(&plain(value)),
        _ => Text::verbatim(&plain(value)),
    }
}
