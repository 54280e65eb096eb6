//! Making Fermi start with what the user picked, despite the saved selection: that loses to
//! `default_model`, and beats `thinking_level`.

use std::path::Path;

use base::{Result, bail, text};
use fermi::models::{ModelInUse, Source, nearest_level, selection_file};
use fermi::providers::{Model, Provider};
use fermi::settings::{Settings, words};
use fermi::{Layer, Layout, Report};
use files::jsonc::plain;
use serde_json::Value;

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
    keep_level(draft, layer, model)
}

/// [`keep_level`] for a `default_model` that was set by its name.
pub(crate) fn keep_level_for(draft: &mut Draft, layer: Layer, name: &str) -> Result<()> {
    match draft.resolve().providers.listed_model(name) {
        Some((_, model)) => keep_level(draft, layer, model),
        None => Ok(()),
    }
}

/// Fermi takes a model's highest level in place of one that it lacks, so the nearest is named instead.
fn keep_level(draft: &mut Draft, layer: Layer, model: &Model) -> Result<()> {
    let layout = draft.layout().clone();
    let (path, selection) = (layout.settings(layer)?, selection_file(&layout));
    let settings = Settings::read(draft.disk(), &layout).up_to(layer);
    let saved = draft.disk().json(&selection).value.clone();
    if layer == Layer::Global {
        fit_level(draft, &selection, &saved[LEVEL[0]], model)?;
    }
    match ModelInUse::named_level(&settings, &saved) {
        Some((wanted, Source::Selection)) if layer != Layer::Global => {
            match fit_level(draft, &path, &wanted.into(), model)? {
                Some(level) => make_level_count(draft, &layout, layer, level),
                None => Ok(()),
            }
        }
        _ => {
            let wanted = settings.raw_of(LEVEL[0]).map(|(_, wanted)| wanted).unwrap_or_default();
            fit_level(draft, &path, &wanted, model).map(drop)
        }
    }
}

/// If `model` lacks the `wanted` level, writes its nearest to the file at `path`, and gives that.
fn fit_level<'a>(
    draft: &mut Draft,
    path: &Path,
    wanted: &Value,
    model: &'a Model,
) -> Result<Option<&'a str>> {
    let Some(wanted) = wanted.as_str() else { return Ok(None) };
    let Some(level) = nearest_level(wanted, &model.levels).filter(|level| *level != wanted) else {
        return Ok(None);
    };
    draft.set_json(path, &LEVEL, level)?;
    let note = text!(
        "effect.level_fitted",
        model = model.label,
        wanted = words::level(wanted),
        level = words::level(level)
    );
    draft.note_once(note);
    Ok(Some(level))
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
    let saved = draft.value(&path, &LEVEL)?.unwrap_or_default();
    if nearest_level(saved.as_str().unwrap_or_default(), &model.levels).is_none() {
        draft.remove_json(&path, &LEVEL)?;
    }
    fit_level(draft, &path, &saved, model)?;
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
    // The change may have just added the model to its provider.
    let has_other_providers = draft.disk().json(&layout.settings(Layer::Global)?).value["providers"]
        != draft.report.settings.global().value["providers"];
    let report = if has_other_providers { draft.resolve() } else { draft.report.clone() };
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
    if saved.is_null() || (layer != Layer::Global && saved == level) {
        return Ok(());
    }
    if layer != Layer::Global {
        // Other projects keep the level that they had.
        let global = layout.settings(Layer::Global)?;
        if let Some(old) = draft.value(&global, &LEVEL)?.filter(|old| old != saved) {
            let [level, old] = [saved, &old].map(|level| words::level(&plain(level)));
            draft.cautions.push(text!("effect.saved_level_moves", level = level, old = old));
        }
        draft.set_json(&global, &LEVEL, saved.clone())?;
    }
    draft.remove_json(&selection_file(layout), &LEVEL)
}
