//! Picking the default model, a tier or a pin.

use base::{Result, Text, error, text};
use fermi::Layer;
use fermi::models::entry_for;
use fermi::settings::Key;
use serde::Deserialize;
use ts_rs::TS;

use crate::Draft;
use crate::selection::choose;
use crate::settings::{SettingChange, say_if_overridden};

/// A choice of model, for Fermi itself or for its sub-agents.
#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum ModelChange {
    /// `key` is `default_model`, a tier or a pin. A tier's or pin's `level` stays if none is given.
    Pick { key: String, layer: Layer, name: String, level: Option<String> },
}

impl ModelChange {
    pub fn plan(&self, draft: &mut Draft) -> Result<Text> {
        let Self::Pick { key, layer, name, level } = self;
        let report = draft.report.clone();
        let found =
            name.split_once(':').and_then(|(provider, key)| report.providers.reachable_model(provider, key));
        let model = found.ok_or_else(|| error!("error.model_unusable", name = name))?;
        if key == "default_model" {
            choose(draft, *layer, &model)?;
            say_if_overridden(draft, *layer, Key::parse(key)?, &model.name.clone().into());
            return Ok(text!("did.set", label = Key::parse(key)?.label(), value = model.label));
        }
        let old = report.settings.up_to(*layer).raw(Key::parse(key)?).map(|(_, old)| old).unwrap_or_default();
        let value = entry_for(&model, level.as_deref().or(old["thinking_level"].as_str()));
        SettingChange::Set { key: key.clone(), layer: *layer, value, was: None }.plan(draft)
    }
}
