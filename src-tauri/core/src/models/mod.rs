//! Which model and thinking level Fermi starts with, and the models of its sub-agents.

pub mod change;
mod problems;
pub mod view;

use std::path::PathBuf;

use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;

use crate::agents::Agents;
use crate::files::jsonc::plain;
use crate::problem::Problems;
use crate::providers::{Access, Model, Provider, Providers};
use crate::settings::Settings;
use crate::{Layer, Layout, Snapshot, Text};

/// Where a value in force comes from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Default,
    /// What was last picked inside Fermi.
    Selection,
    /// The main agent's template.
    Template,
    #[serde(untagged)]
    Layer(Layer),
}

#[derive(Clone, Serialize, TS)]
pub struct Start {
    /// None if Fermi cannot build the model that it needs.
    pub model: Option<Model>,
    pub model_source: Source,
    pub level: String,
    pub level_source: Source,
    #[serde(skip)]
    pub selection: Value,
    /// The provider whose model Fermi builds before any other, and dies without.
    #[serde(skip)]
    first_provider: Option<String>,
}

pub fn selection_file(layout: &Layout) -> PathBuf {
    layout.state("model-selection.json")
}

fn first_filled(entry: &Value, fields: [&str; 2]) -> String {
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

/// A tier or pin for `model`, at `level` if it has that, or else at a high one.
pub fn entry_for(model: &Model, level: Option<&str>) -> Value {
    let levels = model.sub_agent_levels();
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

/// The model that Fermi takes when nothing names one. A sign-in counts even when signed out.
fn fallback(providers: &Providers) -> Option<(&Provider, &Model)> {
    let with_models = || providers.listed().filter_map(|provider| Some((provider, provider.models.first()?)));
    let seems_usable = |provider: &Provider| {
        provider.has_credential || (provider.access == Access::SignIn && provider.variable.is_none())
    };
    with_models().find(|(provider, _)| seems_usable(provider)).or_else(|| with_models().next())
}

impl Start {
    pub fn load(
        snapshot: &Snapshot,
        settings: &Settings,
        providers: &Providers,
        agents: &Agents,
        problems: &mut Problems,
    ) -> Self {
        let selection = problems.read_state(&snapshot.disk, &selection_file(&snapshot.layout));
        let start = Self::of(settings, &selection.value, providers, agents);
        problems::check(&start, &selection, settings, providers, agents, problems);
        start
    }

    pub fn of(settings: &Settings, selection: &Value, providers: &Providers, agents: &Agents) -> Self {
        let setting_or_saved = |key, field: &str| {
            let setting = settings
                .raw_of(key)
                .filter(|(_, raw)| !raw.is_null())
                .map(|(layer, raw)| (plain(&raw), Source::Layer(layer)));
            (
                setting,
                Some(&selection[field])
                    .filter(|saved| !saved.is_null())
                    .map(|saved| (plain(saved), Source::Selection)),
            )
        };
        let (setting, saved) = setting_or_saved("default_model", "config_name");
        let (name, named_by) = setting.or(saved).unwrap_or((String::new(), Source::Default));
        let saved_provider = plain(&selection["provider"]);

        // Fermi first builds every agent on one model, and only then switches to the named one.
        let saved_listed = || {
            let provider = providers.get(saved_provider.trim()).filter(|provider| provider.listed)?;
            let id = first_filled(selection, ["model_id", "selection_key"]);
            Some((provider, provider.models.iter().find(|model| model.id == id)?))
        };
        let first = (providers.listed_model(&name).map(|found| (found, named_by)))
            .or_else(|| Some((saved_listed()?, Source::Selection)))
            .or_else(|| Some((fallback(providers)?, Source::Default)));
        let switched = (providers.listed_model(name.trim()).filter(|(provider, _)| provider.has_credential))
            .map(|(_, model)| (model.clone(), named_by))
            .or_else(|| {
                Some((
                    providers.reachable_model(saved_provider.trim(), &entry_key(selection))?,
                    Source::Selection,
                ))
            })
            .filter(|_| !name.is_empty());
        let of_template =
            || Some((providers.listed_model(agents.main_model()?)?.1.clone(), Source::Template));
        let built =
            first.filter(|((provider, model), _)| provider.has_credential && is_buildable(settings, model));
        let chosen = built
            .map(|((_, model), source)| switched.or_else(of_template).unwrap_or((model.clone(), source)));
        let (model, model_source) = chosen.map_or((None, named_by), |(model, source)| (Some(model), source));

        let (setting, saved) = setting_or_saved("thinking_level", "thinking_level");
        let levels = model.as_ref().map_or(&[][..], |model| &model.levels);
        let highest = (levels.last().map_or("none", String::as_str).to_owned(), Source::Default);
        let (level, level_source) =
            saved.or(setting).filter(|(level, _)| levels.contains(level)).unwrap_or(highest);
        let first_provider = first.map(|((provider, _), _)| provider.id.clone());
        Self { model, model_source, level, level_source, selection: selection.clone(), first_provider }
    }
}

fn is_buildable(settings: &Settings, model: &Model) -> bool {
    let entry = &settings.global().value["providers"][&model.provider];
    let own =
        entry["models"].as_array().and_then(|models| models.iter().find(|own| plain(&own["id"]) == model.id));
    crate::providers::endpoint::model_fault(
        &own.map_or_else(|| entry.clone(), |own| json!({ "models": [own] })),
    )
    .is_none()
}
