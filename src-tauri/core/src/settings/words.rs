//! Values in plain words.

use serde_json::Value;

use super::table::Holds;
use super::{Key, Setting};
use crate::Text;
use crate::files::jsonc::{plain, truthy};
use crate::providers::Providers;

fn on_or_off(on: bool) -> Text {
    text!(if on { "word.on" } else { "word.off" })
}

pub fn level(level: &str) -> Text {
    const WORDED: [&str; 8] = ["none", "off", "on", "low", "medium", "high", "xhigh", "max"];
    if WORDED.contains(&level) { text!(format!("level.{level}")) } else { Text::verbatim(level) }
}

pub fn scalar(setting: &Setting, value: &Value) -> Text {
    match setting.holds {
        _ if setting.check(value).is_err() => Text::verbatim(&value.to_string()),
        Holds::Switch => on_or_off(truthy(value)),
        Holds::Choice(_) => text!(format!("value.{}.{}", setting.key, plain(value))),
        Holds::Percent { .. } => Text::verbatim(&format!("{value}%")),
        Holds::Level => level(&plain(value)),
        _ => Text::verbatim(&plain(value)),
    }
}

pub fn value(key: Key, value: &Value, providers: &Providers) -> Text {
    match (key.setting.holds, key.entry) {
        (Holds::Model, _) if value.is_string() => Text::verbatim(providers.label_of(&plain(value))),
        (Holds::SkillNames, Some(_)) => on_or_off(!truthy(value)),
        (Holds::Servers, Some(_)) => on_or_off(value.is_object() && !truthy(&value["disabled"])),
        (Holds::ModelEntries, Some(_)) if value.is_object() => {
            let name = format!("{}:{}", plain(&value["provider"]), crate::models::entry_key(value));
            text!(
                "word.model_at_level",
                model = providers.label_of(&name),
                level = level(&plain(&value["thinking_level"]))
            )
        }
        _ if key.setting.is_scalar() => scalar(key.setting, value),
        _ => text!("word.changed"),
    }
}
