//! The Models page, for one layer.

use base::{Result, Text};
use fermi::found::Standing;
use fermi::models::{ModelInUse, Source, always_thinks, entry_key};
use fermi::providers::Model;
use fermi::settings::table::TIERS;
use fermi::settings::{Key, Setting, words};
use fermi::{Layer, Report};
use files::jsonc::plain;
use serde::Serialize;
use ts_rs::TS;

use super::labelled::Labelled;
use super::placement::Placement;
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
    pub model_placement: Placement,
    pub level_placement: Placement,
    pub tiers: Vec<Assignment>,
    pub pins: Vec<Assignment>,
}

/// A tier or a pin.
#[derive(Serialize, TS)]
pub struct Assignment {
    pub key: String,
    pub label: Text,
    /// What the tier or the agent is for.
    pub help: Text,
    pub placement: Placement,
    pub name: String,
    pub model_label: String,
    pub level: String,
    pub levels: Vec<Labelled>,
}

fn level(name: &str) -> Labelled {
    Labelled::new(name, words::level(name))
}

/// What an agent is for: our words for one that comes with Fermi, or else its own.
fn purpose(report: &Report, name: &str) -> Text {
    let mut loaded = report.agents.all.iter().filter(|found| found.standing == Standing::Loaded);
    match loaded.find(|found| found.name == name) {
        Some(found) if found.layer != Layer::Bundled => {
            report.redactor.message(&Text::verbatim(&found.details.agent.description))
        }
        _ => Text::or_verbatim(&["agents.bundled.", name], ""),
    }
}

/// What can be picked, and what is, with `layer` on top.
pub fn models(Context { app, .. }: Context, layer: Layer) -> Result<Models> {
    let report = &*app.report();
    let Report { providers, agents, .. } = report;
    let settings = report.settings.up_to(layer);
    let placement = |key, source| Placement {
        source,
        ..Placement::of(report, Key { setting: Setting::named(key), entry: None }, layer)
    };
    let assignment = |key: String, help: Text| {
        let parsed = Key::parse(&key).ok()?;
        let (from, entry) = settings.raw(parsed).filter(|(_, entry)| entry.is_object()).unzip();
        let entry = entry.unwrap_or_default();
        let (provider, model_key) = (plain(&entry["provider"]), entry_key(&entry));
        let name = if from.is_some() { format!("{provider}:{model_key}") } else { String::new() };
        let model = providers.reachable_model(&provider, &model_key);
        let model = model.filter(|model| !always_thinks(&settings, providers, model));
        Some(Assignment {
            label: parsed.label(),
            help,
            placement: Placement::of(report, parsed, layer),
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
    let mut level_placement = placement("thinking_level", in_use.level_source);
    // The level last picked in Fermi beats every layer, and some models have none to choose.
    level_placement.outranked.take_if(|higher| report.in_use.level_source != Source::Layer(higher.by));
    let tier =
        |name| assignment(format!("model_tiers.{name}"), Text::or_verbatim(&["tier.", name, ".help"], ""));
    let pin = |name| assignment(format!("agent_models.{name}"), purpose(report, name));
    Ok(Models {
        usable: usable.collect(),
        lists: today::statuses(report, language),
        levels: adjustable.flat_map(|model| &model.levels).map(|name| level(name)).collect(),
        model_placement: placement("default_model", in_use.model_source),
        level_placement,
        in_use,
        tiers: TIERS.into_iter().filter_map(tier).collect(),
        pins: names.into_iter().filter_map(pin).collect(),
    })
}
