//! The Models page, for one layer.

use base::{Result, Text};
use fermi::models::{ModelInUse, always_thinks, entry_key};
use fermi::providers::Model;
use fermi::settings::table::TIERS;
use fermi::settings::{Key, words};
use fermi::{Layer, Report};
use files::jsonc::plain;
use serde::Serialize;
use ts_rs::TS;

use super::labelled::Labelled;
use super::today::{self, ListStatus};
use crate::Context;

#[derive(Serialize, TS)]
pub struct Models {
    /// What can be used now, by the name of its provider.
    pub usable: Vec<(String, Vec<Model>)>,
    /// Of each provider whose service can be asked for its models.
    pub lists: Vec<ListStatus>,
    /// With the layer on top.
    pub in_use: ModelInUse,
    /// The thinking levels of the model in use.
    pub levels: Vec<Labelled>,
    pub sets_model: bool,
    pub sets_level: bool,
    /// A higher layer decides the model in this project.
    pub overridden_by: Option<Layer>,
    pub tiers: Vec<Assignment>,
    pub pins: Vec<Assignment>,
}

/// A tier or a pin.
#[derive(Serialize, TS)]
pub struct Assignment {
    pub key: String,
    pub label: Text,
    pub from: Option<Layer>,
    pub name: String,
    pub model_label: String,
    pub level: String,
    pub levels: Vec<Labelled>,
}

fn level(name: &str) -> Labelled {
    Labelled::new(name, words::level(name))
}

/// What can be picked, and what is, with `layer` on top.
pub fn models(Context { app, .. }: Context, layer: Layer) -> Result<Models> {
    let report = &*app.report();
    let Report { providers, agents, .. } = report;
    let settings = report.settings.up_to(layer);
    let sets = |key| settings.raw_of(key).is_some_and(|(own, _)| own == layer);
    let assignment = |key: String| {
        let parsed = Key::parse(&key).ok()?;
        let (from, entry) = settings.raw(parsed).filter(|(_, entry)| entry.is_object()).unzip();
        let entry = entry.unwrap_or_default();
        let (provider, model_key) = (plain(&entry["provider"]), entry_key(&entry));
        let name = if from.is_some() { format!("{provider}:{model_key}") } else { String::new() };
        let model = providers.reachable_model(&provider, &model_key);
        let model = model.filter(|model| !always_thinks(&settings, providers, model));
        Some(Assignment {
            label: parsed.label(),
            from,
            model_label: providers.label_of(&name).to_owned(),
            name,
            level: plain(&entry["thinking_level"]),
            levels: model.iter().flat_map(Model::sub_agent_levels).map(level).collect(),
            key,
        })
    };
    let pinned = settings.entries("agent_models");
    let names: indexmap::IndexSet<&str> =
        agents.names().filter(|name| *name != "main").chain(pinned.keys().copied()).collect();
    let language = app.language();
    let usable = providers.listed().filter(|provider| provider.is_usable()).map(|provider| {
        let is_offered =
            |model: &&Model| provider.answered().is_some() || providers.logins.plan_includes(model);
        let offered = provider.choices().iter().filter(is_offered);
        (provider.name_in(language), offered.cloned().collect())
    });
    let in_use = ModelInUse::of(&settings, &report.in_use.selection, providers, agents);
    let adjustable = in_use.model.iter().filter(|_| !in_use.always_thinks);
    Ok(Models {
        usable: usable.collect(),
        lists: today::statuses(report, language),
        levels: adjustable.flat_map(|model| &model.levels).map(|name| level(name)).collect(),
        in_use,
        sets_model: sets("default_model"),
        sets_level: sets("thinking_level"),
        overridden_by: report
            .settings
            .raw_of("default_model")
            .map(|(top, _)| top)
            .filter(|top| settings.file(*top).is_none()),
        tiers: TIERS.iter().filter_map(|tier| assignment(format!("model_tiers.{tier}"))).collect(),
        pins: names.iter().filter_map(|name| assignment(format!("agent_models.{name}"))).collect(),
    })
}
