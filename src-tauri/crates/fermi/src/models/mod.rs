//! Which model and thinking level Fermi starts with, and the models of its sub-agents.

mod context;
mod editor;
mod entry;
mod problems;
mod retired;
mod thinking;

use std::path::PathBuf;

use files::jsonc::plain;
use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;

use crate::agents::Agents;
use crate::problem::Problems;
use crate::providers::{Access, Model, Provider, Providers, endpoint};
use crate::settings::Settings;
use crate::{Layer, Layout, Snapshot};
use entry::first_filled;
pub use entry::{entry_for, entry_form_fault, entry_key};
pub use thinking::{FIXED_LEVEL, always_thinks, nearest_level};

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

/// The model and thinking level that Fermi starts with, and where each comes from.
#[derive(Clone, Serialize, TS)]
pub struct ModelInUse {
    /// None if Fermi cannot build the model that it needs.
    pub model: Option<Model>,
    pub model_source: Source,
    pub level: String,
    pub level_source: Source,
    /// Fermi shows `level`, but asks for [`FIXED_LEVEL`].
    pub always_thinks: bool,
    #[serde(skip)]
    pub selection: Value,
    /// The provider whose model Fermi builds before any other, and dies without.
    #[serde(skip)]
    first_provider: Option<String>,
}

/// Where Fermi saves the model that was last picked inside it.
pub fn selection_file(layout: &Layout) -> PathBuf {
    layout.state("model-selection.json")
}

/// The model that Fermi takes when nothing names one. A sign-in counts even when signed out.
fn fallback(providers: &Providers) -> Option<(&Provider, &Model)> {
    let with_models = || providers.listed().filter_map(|provider| Some((provider, provider.models.first()?)));
    let seems_usable = |provider: &Provider| {
        provider.has_credential || (provider.access == Access::SignIn && provider.variable.is_none())
    };
    with_models().find(|(provider, _)| seems_usable(provider)).or_else(|| with_models().next())
}

impl ModelInUse {
    /// The layer that names the model. The saved selection and the default count as All projects.
    pub fn model_layer(&self) -> Layer {
        if let Source::Layer(layer) = self.model_source { layer } else { Layer::Global }
    }

    /// The level that Fermi's requests ask for.
    pub fn level_sent(&self) -> &str {
        if self.always_thinks { FIXED_LEVEL } else { &self.level }
    }

    /// The level that the files ask for, whether or not the model has it, and where they do.
    pub fn named_level(settings: &Settings, selection: &Value) -> Option<(String, Source)> {
        let named =
            in_selection(selection, "thinking_level").or_else(|| in_settings(settings, "thinking_level"));
        named.filter(|(level, _)| level != "default")
    }

    pub fn load(
        snapshot: &Snapshot,
        settings: &Settings,
        providers: &Providers,
        agents: &Agents,
        problems: &mut Problems,
    ) -> Self {
        let selection = problems.read_state(&snapshot.disk, &selection_file(&snapshot.layout));
        let in_use = Self::of(settings, &selection.value, providers, agents);
        problems::check(&in_use, &selection, settings, providers, agents, problems);
        retired::check(&in_use, &selection, settings, providers, agents, problems);
        in_use
    }

    /// As `load`, for a given saved selection and with no problems reported.
    pub fn of(settings: &Settings, selection: &Value, providers: &Providers, agents: &Agents) -> Self {
        let (name, named_by) = (in_settings(settings, "default_model"))
            .or_else(|| in_selection(selection, "config_name"))
            .unwrap_or((String::new(), Source::Default));

        // Fermi first builds every agent on one model, and only then switches to the named one.
        let first = first_built(providers, selection, &name, named_by);
        let (model, model_source) = match first {
            Some((provider, model, source)) if provider.has_credential && is_buildable(settings, model) => {
                let (model, source) = switched_to(providers, selection, &name, named_by)
                    .or_else(|| of_main_agent(providers, agents))
                    .unwrap_or((model.clone(), source));
                (Some(model), source)
            }
            _ => (None, named_by),
        };
        let (level, level_source) = level_for(model.as_ref(), settings, selection);
        let always_thinks = model.as_ref().is_some_and(|model| always_thinks(settings, providers, model));
        let level_source = if always_thinks { Source::Default } else { level_source };
        let first_provider = first.map(|(provider, ..)| provider.id.clone());
        Self {
            model,
            model_source,
            level,
            level_source,
            always_thinks,
            selection: selection.clone(),
            first_provider,
        }
    }
}

fn in_settings(settings: &Settings, key: &str) -> Option<(String, Source)> {
    let (layer, raw) = settings.raw_of(key).filter(|(_, raw)| !raw.is_null())?;
    Some((plain(&raw), Source::Layer(layer)))
}

fn in_selection(selection: &Value, field: &str) -> Option<(String, Source)> {
    let saved = &selection[field];
    (!saved.is_null()).then(|| (plain(saved), Source::Selection))
}

/// The named model if it is listed, or else the saved one, or else the fallback.
fn first_built<'a>(
    providers: &'a Providers,
    selection: &Value,
    name: &str,
    named_by: Source,
) -> Option<(&'a Provider, &'a Model, Source)> {
    if let Some((provider, model)) = providers.listed_model(name) {
        return Some((provider, model, named_by));
    }
    let saved_id = first_filled(selection, ["model_id", "selection_key"]);
    if let Some(provider) = providers.get(plain(&selection["provider"]).trim())
        && provider.listed
        && let Some(model) = provider.models.iter().find(|model| model.id == saved_id)
    {
        return Some((provider, model, Source::Selection));
    }
    fallback(providers).map(|(provider, model)| (provider, model, Source::Default))
}

/// The named model if it has a credential, or else the saved one, listed or not.
fn switched_to(
    providers: &Providers,
    selection: &Value,
    name: &str,
    named_by: Source,
) -> Option<(Model, Source)> {
    match providers.listed_model(name.trim()) {
        _ if name.is_empty() => None,
        Some((provider, model)) if provider.has_credential => Some((model.clone(), named_by)),
        _ => {
            let saved =
                providers.reachable_model(plain(&selection["provider"]).trim(), &entry_key(selection))?;
            Some((saved, Source::Selection))
        }
    }
}

fn of_main_agent(providers: &Providers, agents: &Agents) -> Option<(Model, Source)> {
    let (_, model) = providers.listed_model(agents.main_model()?)?;
    Some((model.clone(), Source::Template))
}

/// The saved level beats the setting. If the model lacks the one that wins, Fermi takes its highest.
fn level_for(model: Option<&Model>, settings: &Settings, selection: &Value) -> (String, Source) {
    let levels = model.map_or(&[][..], |model| &model.levels);
    match ModelInUse::named_level(settings, selection) {
        Some((level, source)) if levels.contains(&level) => (level, source),
        _ => (levels.last().map_or("none", String::as_str).to_owned(), Source::Default),
    }
}

fn is_buildable(settings: &Settings, model: &Model) -> bool {
    let entry = &settings.global().value["providers"][&model.provider];
    let own =
        entry["models"].as_array().and_then(|models| models.iter().find(|own| plain(&own["id"]) == model.id));
    endpoint::model_fault(&own.map_or_else(|| entry.clone(), |own| json!({ "models": [own] }))).is_none()
}
