//! The entry under a built-in provider's id, which makes Fermi list a model that its catalogue lacks.

use std::collections::HashSet;

use base::{Result, error, text};
use fermi::agents::Agents;
use fermi::models::entry_key;
use fermi::providers::endpoint::{Endpoint, fitting_output};
use fermi::providers::{Model, Provider};
use fermi::settings::Settings;
use fermi::{Layout, Report, projects};
use files::Disk;
use files::jsonc::{entries, plain, tidy};
use serde_json::{Value, json};

use crate::Draft;

/// Adds `model` to what Fermi lists for `provider`. Both are of `report`, which is current.
pub(crate) fn add(draft: &mut Draft, report: &Report, provider: &Provider, model: &Model) -> Result<()> {
    let file = report.settings.global();
    let (id, written) = (provider.id.as_str(), &file.value["providers"][&provider.id]);
    let spec = report.providers.catalog.provider(id);
    let (spec, address) = (spec.and_then(|spec| Some((spec, spec.own_address()?))))
        .ok_or_else(|| error!("error.model_unusable", name = model.name))?;
    let describe = |model: &Model| entry_of(report, provider, model);

    let models: Vec<Value> = match written["models"].as_array().filter(|models| !models.is_empty()) {
        Some(models) if provider.has_own_models => models.iter().cloned().chain([describe(model)]).collect(),
        None if provider.has_own_models => {
            let single = Endpoint::read(written).to_entry()["models"][0].take();
            vec![single, describe(model)]
        }
        _ if provider.managed => vec![describe(model)],
        // The editor builds its agents on the first model, so that is the one known to be current.
        _ => [model].into_iter().chain(to_keep(draft, report, provider)).map(describe).collect(),
    };
    let key = provider.variable.as_ref().map_or_else(|| spec.sign_in_marker(), |name| format!("${{{name}}}"));
    draft.batched(|draft| {
        if !provider.has_own_models {
            draft.set_json(&file.path, &["providers", id, "base_url"], address)?;
            draft.set_json(&file.path, &["providers", id, "api_key"], key)?;
        }
        draft.set_json(&file.path, &["providers", id, "models"], models)?;
        // With it, Fermi would ignore all the rest.
        draft.remove_json(&file.path, &["providers", id, "api_key_env"])
    })
}

/// The entry replaces the catalogue's models, so it repeats those that still work, and all that something names.
fn to_keep<'a>(draft: &mut Draft, report: &Report, provider: &'a Provider) -> Vec<&'a Model> {
    let named = names_in_use(draft);
    // An entry knows a model by its id alone, and so cannot hold a second size of it under another key.
    let (plain, variants): (Vec<_>, Vec<_>) = provider.models.iter().partition(|model| model.key == model.id);
    let lost = variants.iter().filter(|model| named.contains(&model.name));
    draft.cautions.extend(lost.map(|model| text!("effect.loses_model", model = model.label)));
    let is_wanted =
        |model: &&Model| named.contains(&model.name) || report.providers.why_unavailable(model).is_none();
    plain.into_iter().filter(is_wanted).collect()
}

fn entry_of(report: &Report, provider: &Provider, model: &Model) -> Value {
    let catalog = &report.providers.catalog;
    let live = provider.answered().and_then(|today| today.find(catalog, &model.id));
    let context = report.providers.choice(&model.name).and_then(|(_, own)| own.context).or(model.context);
    // Fermi sets this much of the context aside, so a model's whole allowance would only cost room.
    let output =
        [live.and_then(|live| live.max_output), context.map(fitting_output)].into_iter().flatten().min();
    // A model that the catalogue knows keeps its levels.
    let thinks = model.levels.is_empty() && live.is_some_and(|live| live.thinks);
    // Of the providers whose catalogue is replaced, only these search the web by themselves.
    let searches = ["anthropic", "openai"].contains(&provider.id.as_str());
    tidy(json!({
        "id": model.id,
        "context_length": context,
        "max_output_tokens": output,
        "multimodal": model.images,
        "thinking_levels": thinks.then_some(["off", "on"]),
        "web_search": searches,
    }))
}

/// Every `provider:key` that the saved selection, or the settings or agents of any known project, name.
fn names_in_use(draft: &Draft) -> HashSet<String> {
    let report = &draft.report;
    let (own, elsewhere) = (&report.snapshot.layout, Disk::default());
    let name_of = |entry: &Value| format!("{}:{}", plain(&entry["provider"]), entry_key(entry));
    let selection = &report.in_use.selection;
    let mut names = HashSet::from([plain(&selection["config_name"]), name_of(selection)]);
    names.extend(report.in_use.model.iter().map(|model| model.name.clone()));
    names.extend(report.agents.all.iter().map(|agent| agent.details.agent.model.clone()));

    let mut files = report.settings.files.clone();
    for project in projects::known(own, &draft.opened) {
        for root in [project.path.clone(), project.path.join(".fermi")] {
            names.extend(Agents::models_in(&elsewhere, &root.join("agent_templates")));
        }
        files
            .extend(Settings::read(&elsewhere, &Layout { project: Some(project.path), ..own.clone() }).files);
    }
    for (_, file) in files {
        names.insert(plain(&file.value["default_model"]).trim().to_owned());
        let assigned = entries(&file.value["model_tiers"]).chain(entries(&file.value["agent_models"]));
        names.extend(assigned.map(|(_, entry)| name_of(entry)));
    }
    names
}
