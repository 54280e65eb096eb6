//! The entries that name a model: a tier, a pin or the saved selection.

use base::{Text, text};
use files::jsonc::plain;
use serde_json::{Value, json};

use super::thinking::nearest_level;
use crate::providers::{Model, Providers};

pub(super) fn first_filled(entry: &Value, fields: [&str; 2]) -> String {
    fields
        .iter()
        .map(|field| plain(&entry[field]).trim().to_owned())
        .find(|text| !text.is_empty())
        .unwrap_or_default()
}

/// The model of a tier, a pin or the saved selection.
pub fn entry_key(entry: &Value) -> String {
    first_filled(entry, ["selection_key", "model_id"])
}

impl Model {
    /// A sub-agent must think if its model can.
    pub fn sub_agent_levels(&self) -> Vec<&str> {
        let thinking =
            self.levels.iter().map(String::as_str).filter(|level| !["off", "none"].contains(level));
        if self.levels.is_empty() { vec!["none"] } else { thinking.collect() }
    }
}

/// A tier or pin for `model`, at the level nearest to `level`, or else at a high one.
pub fn entry_for(model: &Model, level: Option<&str>) -> Value {
    let levels = model.sub_agent_levels();
    let level = level.and_then(|level| nearest_level(level, &levels));
    let level = [level, Some("high"), levels.last().copied()]
        .into_iter()
        .flatten()
        .find(|level| levels.contains(level));
    json!({ "provider": model.provider, "selection_key": model.key, "model_id": model.id, "thinking_level": level })
}

/// Why a tier or pin is wrong, whatever providers are connected.
pub fn entry_form_fault(entry: &Value, providers: &Providers) -> Option<Text> {
    let (provider, key) = (plain(&entry["provider"]), entry_key(entry));
    if provider.is_empty() || key.is_empty() {
        return Some(text!("fault.entry_incomplete"));
    }
    let known =
        providers.get(&provider).and_then(|provider| provider.models.iter().find(|model| model.key == key));
    let model = known.cloned().unwrap_or_else(|| providers.catalog.describe(&provider, &key));
    let levels = model.sub_agent_levels();
    let has_level = levels.iter().any(|level| entry["thinking_level"] == *level);
    (!has_level).then(|| text!("fault.entry_level", model = model.label, levels = levels.join(", ")))
}
