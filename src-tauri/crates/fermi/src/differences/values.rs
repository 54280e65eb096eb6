//! What a setting comes to, and its words.

use base::{Text, text};
use files::jsonc::{plain, truthy};
use serde_json::Value;

use crate::models;
use crate::providers::Providers;
use crate::settings::table::ValueKind;
use crate::settings::words::{level, on_or_off, scalar};
use crate::settings::{Key, Settings};

/// The value that applies under `settings`, as far as the files alone decide it.
pub fn applying(settings: &Settings, key: Key) -> Option<Value> {
    match key.setting.kind {
        ValueKind::Model | ValueKind::Level | ValueKind::Colour => settings.raw(key).map(|(_, raw)| raw),
        _ if key.setting.is_scalar() => Some(settings.value(key.setting.key)),
        ValueKind::SkillNames if key.entry.is_some() => {
            Some(settings.raw(key).is_some_and(|(_, off)| off == true).into())
        }
        _ => settings.raw(key).map(|(_, raw)| raw),
    }
}

/// A setting's value in plain words.
pub fn describe(key: Key, value: &Value, providers: &Providers) -> Text {
    match (key.setting.kind, key.entry) {
        (ValueKind::Model, _) if value.is_string() => Text::verbatim(providers.label_of(&plain(value))),
        (ValueKind::SkillNames, Some(_)) => on_or_off(!truthy(value)),
        (ValueKind::Servers, Some(_)) => on_or_off(value.is_object() && !truthy(&value["disabled"])),
        (ValueKind::ModelEntries, Some(_)) if value.is_object() => {
            let name = format!("{}:{}", plain(&value["provider"]), models::entry_key(value));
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
