//! Picking the default model, a tier or a pin.

use std::path::Path;

use base::{Result, Text, error};
use fermi::Layer;
use fermi::models::entry_for;
use fermi::problem::ModelPlace;
use fermi::providers::Model;
use fermi::settings::Key;
use serde::Deserialize;
use ts_rs::TS;

use crate::Draft;
use crate::selection::{choose, make_listed};
use crate::settings::{SettingChange, summary_of_set};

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
        make_listed(draft, name)?;
        let now = draft.resolve();
        let found =
            name.split_once(':').and_then(|(provider, key)| now.providers.reachable_model(provider, key));
        let model = found.ok_or_else(|| error!("error.model_unusable", name = name))?;
        if key == "default_model" {
            choose(draft, *layer, &model)?;
            let (value, shown) = (model.name.clone().into(), Text::verbatim(&model.label));
            return Ok(summary_of_set(draft, *layer, Key::parse(key)?, &value, shown));
        }
        let old = report.settings.up_to(*layer).raw(Key::parse(key)?).map(|(_, old)| old).unwrap_or_default();
        let value = entry_for(&model, level.as_deref().or(old["thinking_level"].as_str()));
        SettingChange::Set { key: key.clone(), layer: *layer, value, was: None }.plan(draft)
    }
}

/// Names `model` at a place in the file at `path`. A tier or a pin keeps the nearest level.
pub(crate) fn replace(draft: &mut Draft, path: &Path, place: &ModelPlace, model: &Model) -> Result<()> {
    draft.picks_model = true;
    make_listed(draft, &model.name)?;
    match place {
        ModelPlace::Default(layer) => choose(draft, *layer, model),
        ModelPlace::Entry(keys) => {
            let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
            let old = draft.value(path, &keys)?.unwrap_or_default();
            draft.set_json(path, &keys, entry_for(model, old["thinking_level"].as_str()))
        }
        ModelPlace::Agent => draft.set_yaml(path, "model", Some(&model.name.clone().into())),
    }
}
