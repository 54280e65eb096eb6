//! Making Fermi start with what the user picked, despite the saved selection: that loses to
//! `default_model`, and beats `thinking_level`.

use base::{Result, bail, text};
use fermi::models::{ModelInUse, Source, selection_file};
use fermi::providers::{Model, Provider};
use fermi::settings::Settings;
use fermi::{Layer, Layout, Report};

use crate::{Draft, own_models};

const LEVEL: [&str; 1] = ["thinking_level"];

/// Has Fermi list the model called `name`, if its service offers it and Fermi does not. Refuses one that Fermi
/// cannot speak to, unless Fermi lists it anyway.
pub(crate) fn make_listed(draft: &mut Draft, name: &str) -> Result<()> {
    if !name.split_once(':').is_some_and(|(provider, _)| draft.report.snapshot.lists.knows(provider)) {
        return Ok(());
    }
    let before = draft.resolve();
    if before.providers.listed_model(name).is_some() {
        return Ok(());
    }
    let mut barred = before.providers.listed().filter_map(Provider::answered).flat_map(|today| &today.barred);
    if let Some((model, barrier)) = barred.find(|(model, _)| model.name == name) {
        bail!("error.model_barred", model = model.label, cause = barrier.words());
    }
    let Some((provider, model)) = before.providers.choice(name) else { return Ok(()) };
    own_models::add(draft, &before, provider, model)?;
    // The entry changes Fermi's order, and with it the model that it takes when nothing names one.
    let first = draft.report.clone();
    let Some(had) = first.in_use.model.as_ref() else { return Ok(()) };
    let starts_with_it =
        |report: &Report| report.in_use.model.as_ref().is_some_and(|own| own.name == had.name);
    if before.in_use.model_source == Source::Default
        && starts_with_it(&before)
        && !starts_with_it(&draft.resolve())
    {
        write_selection(draft, had)?;
    }
    Ok(())
}

/// For all projects this is the saved selection, so that `/model` in Fermi keeps working, unless a
/// `default_model` already stands in its way.
pub(crate) fn choose(draft: &mut Draft, layer: Layer, model: &Model) -> Result<()> {
    draft.picks_model = true;
    make_listed(draft, &model.name)?;
    let path = draft.layout().settings(layer)?;
    let file = draft.json(&path)?;
    if layer == Layer::Global && file.value["default_model"].is_null() {
        write_selection(draft, model)?;
    } else {
        draft.set_json(&path, &["default_model"], model.name.clone())?;
    }
    let is_unsupported =
        |level: &str| !model.levels.is_empty() && !model.levels.iter().any(|own| own == level);
    if file.value[LEVEL[0]].as_str().is_some_and(is_unsupported) {
        draft.remove_json(&path, &LEVEL)?;
        draft.notes.push(text!("effect.level_reset", model = model.label));
    }
    Ok(())
}

pub(crate) fn select(draft: &mut Draft, model: &Model) -> Result<()> {
    make_listed(draft, &model.name)?;
    write_selection(draft, model)
}

fn write_selection(draft: &mut Draft, model: &Model) -> Result<()> {
    let path = selection_file(draft.layout());
    let fields = [
        ("config_name", &model.name),
        ("provider", &model.provider),
        ("selection_key", &model.key),
        ("model_id", &model.id),
    ];
    for (field, value) in fields {
        draft.set_json(&path, &[field], value.clone())?;
    }
    if !model.levels.iter().any(|level| draft.report.in_use.selection[LEVEL[0]] == *level) {
        draft.remove_json(&path, &LEVEL)?;
    }
    Ok(())
}

/// Refuses a `default_model` that no provider has.
pub(crate) fn check_default(draft: &mut Draft, name: &str) -> Result<()> {
    draft.picks_model = true;
    make_listed(draft, name)?;
    let providers = draft.report.providers.all.iter();
    let mut models = providers.flat_map(|provider| provider.models.iter().chain(provider.choices()));
    if models.any(|model| model.name == name) { Ok(()) } else { bail!("error.unknown_model", name = name) }
}

/// Checks a level that was just set in `layer`, and clears the saved one out of its way.
pub(crate) fn make_level_count(draft: &mut Draft, layout: &Layout, layer: Layer, level: &str) -> Result<()> {
    draft.picks_model = true;
    let report = draft.report.clone();
    let settings = Settings::read(draft.disk(), layout);
    let in_use =
        ModelInUse::of(&settings.up_to(layer), &report.in_use.selection, &report.providers, &report.agents);
    let any_level = report.providers.catalog.models.iter().flat_map(|model| &model.thinking_levels);
    let levels: indexmap::IndexSet<&str> =
        match in_use.model.as_ref().filter(|model| !model.levels.is_empty()) {
            Some(model) => model.levels.iter().map(String::as_str).collect(),
            None => any_level.map(String::as_str).collect(),
        };
    if !levels.contains(level) && level != "default" {
        let options = levels.into_iter().collect::<Vec<_>>().join(", ");
        bail!("error.bad_value", name = LEVEL[0], expected = text!("expected.one_of", options = options));
    }
    let saved = &report.in_use.selection[LEVEL[0]];
    if saved.is_null() {
        return Ok(());
    }
    if layer != Layer::Global {
        // Other projects keep the level that they had.
        draft.set_json(&layout.settings(Layer::Global)?, &LEVEL, saved.clone())?;
    }
    draft.remove_json(&selection_file(layout), &LEVEL)
}
