//! Model choices that Fermi passes over, and those that stop it.

use std::collections::HashSet;

use base::spelling::{letters, nearest};
use base::{Text, text};
use files::jsonc::{JsonFile, plain};

use super::entry::{entry_for, entry_form_fault, entry_key};
use super::{ModelInUse, Source, context, editor};
use crate::Layer;
use crate::agents::Agents;
use crate::problem::{Area, Problems, Remedy, Severity};
use crate::providers::{Provider, Providers};
use crate::settings::table::TIERS;
use crate::settings::{Setting, Settings, words};

pub(super) fn check(
    in_use: &ModelInUse,
    selection: &JsonFile,
    settings: &Settings,
    providers: &Providers,
    agents: &Agents,
    problems: &mut Problems,
) {
    if !providers.any_configured {
        return;
    }
    check_entries(settings, providers, agents, problems);
    if in_use.model.is_none() {
        return explain_crash(in_use, settings, providers, problems);
    }
    check_model(in_use, selection, settings, providers, problems);
    check_level(in_use, selection, settings, problems);
    context::check(in_use, selection, settings, providers, problems);
    editor::check(settings, providers, problems);
}

fn explain_crash(in_use: &ModelInUse, settings: &Settings, providers: &Providers, problems: &mut Problems) {
    let provider = in_use.first_provider.as_deref().and_then(|id| providers.get(id));
    let (keys, cause) = match provider {
        Some(provider) if provider.has_credential => {
            (vec!["providers", &provider.id], text!("fault.provider_model"))
        }
        Some(provider) => (vec!["providers", &provider.id], provider.missing_credential()),
        None => (vec!["providers"], text!("fault.no_models")),
    };
    // The lesser warning about the same credential would only repeat this.
    problems.found.retain(|problem| problem.message != cause);
    let problem = problems.of(Area::Providers).warn_at(
        settings.global(),
        &keys,
        text!("problem.cannot_start", cause = cause),
    );
    problem.about(provider.map_or("", |provider| &provider.id)).fatal();
    problem.needs_shell = provider.is_none_or(|provider| provider.variable.is_some());
    let other = providers
        .listed()
        .filter(|other| other.is_usable() && Some(&other.id) != in_use.first_provider.as_ref());
    if let Some(model) = other.filter_map(Provider::recommended).next() {
        let layer = in_use.model_layer();
        problem.offer(
            text!("fix.use_model", model = model.label),
            Remedy::ChooseModel { layer, name: model.name.clone() },
        );
    }
}

fn check_model(
    in_use: &ModelInUse,
    selection: &JsonFile,
    settings: &Settings,
    providers: &Providers,
    problems: &mut Problems,
) {
    let Some(model) = &in_use.model else { return };
    let saved = plain(&selection.value["config_name"]);
    for (layer, file) in &settings.files {
        let Some(name) = file.value["default_model"].as_str() else { continue };
        if providers.listed_model(name.trim()).is_some() {
            if in_use.model_source == Source::Layer(Layer::Global)
                && *layer == Layer::Global
                && providers.listed_model(&saved).is_some()
                && saved != name
            {
                let message = text!(
                    "problem.default_beats_selection",
                    model = model.label,
                    picked = providers.label_of(&saved)
                );
                problems
                    .warn_at(file, &["default_model"], message)
                    .about("default_model")
                    .severity(Severity::Note)
                    .offer_removal(&["default_model"]);
            }
            continue;
        }
        let problem = problems.warn_at(file, &["default_model"], text!("problem.unknown_model", name = name));
        problem.about("default_model").ignored();
        problem.needs_shell = name
            .split_once(':')
            .and_then(|(id, _)| providers.get(id))
            .is_some_and(|provider| provider.managed);
        let usable: Vec<_> = providers
            .listed()
            .filter(|provider| provider.is_usable())
            .flat_map(|provider| &provider.models)
            .collect();
        // One character apart, two names are two models; only the same name written differently is sure.
        let same: Vec<_> = usable
            .iter()
            .filter(|model| [&model.name, &model.key].iter().any(|own| letters(own) == letters(name)))
            .collect();
        let what = Setting::named("default_model").label();
        match (&same[..], nearest(name, usable.iter().map(|model| model.name.as_str()))) {
            ([model, others @ ..], _) => problem
                .offer_choice(&["default_model"], model.name.clone(), what, Text::verbatim(&model.name))
                .certain(others.is_empty()),
            (_, Some(guess)) => {
                problem.offer_choice(&["default_model"], guess.word, what, Text::verbatim(guess.word))
            }
            _ => problem.offer_removal(&["default_model"]),
        };
    }
    if !saved.is_empty() && in_use.model_source == Source::Default {
        let problem = problems.warn_at(
            selection,
            &["config_name"],
            text!("problem.stale_selection", name = saved, model = model.label),
        );
        problem
            .unless_shell_helps()
            .offer(text!("fix.use_model", model = model.label), Remedy::SelectModel(model.name.clone()));
    }
}

fn check_level(in_use: &ModelInUse, selection: &JsonFile, settings: &Settings, problems: &mut Problems) {
    const KEY: [&str; 1] = ["thinking_level"];
    let Some((model, (layer, raw))) = in_use.model.as_ref().zip(settings.raw_of(KEY[0])) else { return };
    let (Some(file), Some(wanted)) = (settings.file(layer), raw.as_str()) else { return };
    if in_use.always_thinks {
        if ![in_use.level_sent(), "default"].contains(&wanted) {
            let message = text!("problem.level_fixed", model = model.label, wanted = words::level(wanted));
            problems.warn_at(file, &KEY, message).about(KEY[0]).ignored().severity(Severity::Note);
        }
        return;
    }
    if wanted == in_use.level || (wanted == "default" && in_use.level_source == Source::Default) {
        return;
    }
    let (used, is_offered) = (words::level(&in_use.level), model.levels.iter().any(|level| level == wanted));
    if is_offered && !selection.value[KEY[0]].is_null() {
        let problem = problems.warn_at(
            file,
            &KEY,
            text!("problem.saved_level_wins", wanted = words::level(wanted), used = used),
        );
        problem
            .about(KEY[0])
            .ignored()
            .offer(text!("fix.make_level_count"), Remedy::MakeLevelCount { layer, level: wanted.to_owned() });
        return;
    }
    let message = text!("problem.unsupported_level", model = model.label, wanted = wanted, used = used);
    let problem = problems.warn_at(file, &KEY, message).about(KEY[0]).ignored();
    // The level may suit the model that its own layer has.
    if model.levels.is_empty() || matches!(in_use.model_source, Source::Layer(own) if own > layer) {
        problem.severity(Severity::Note);
    } else if let Some(guess) = nearest(wanted, model.levels.iter().map(String::as_str)) {
        let what = Setting::named(KEY[0]).label();
        problem.offer_choice(&KEY, guess.word, what, words::level(guess.word)).certain(guess.certain);
    } else {
        problem.offer_removal(&KEY);
    }
}

fn check_entries(settings: &Settings, providers: &Providers, agents: &Agents, problems: &mut Problems) {
    for setting in ["model_tiers", "agent_models"] {
        let known: Vec<&str> = if setting == "model_tiers" { TIERS.into() } else { agents.names().collect() };
        let (is_known, some_known): (HashSet<&str>, _) =
            (known.iter().copied().collect(), &known[..known.len().min(50)]);
        for (name, (layer, entry)) in settings.entries(setting) {
            let (keys, Some(file)) = ([setting, name], settings.file(layer)) else { continue };
            let model = providers.reachable_model(&plain(&entry["provider"]), &entry_key(entry));
            let form_fault = entry_form_fault(entry, providers);
            let cause = match (&form_fault, &model) {
                _ if entry.is_null() => continue,
                _ if !is_known.contains(name) => text!("fault.no_such_name", known = some_known.join(", ")),
                (Some(fault), _) => fault.clone(),
                (None, None) => text!("fault.entry_provider", name = plain(&entry["provider"])),
                _ => continue,
            };
            let problem =
                problems.warn_at(file, &keys, text!("problem.entry_unused", name = name, cause = cause));
            problem.about(&keys.join(".")).ignored().needs_shell = form_fault.is_none() && model.is_none();
            match (nearest(name, some_known.iter().copied()).filter(|_| !is_known.contains(name)), model) {
                (Some(guess), _) if guess.word != name && file.get(&[setting, guess.word]).is_none() => {
                    problem.offer_rename(&keys, guess.word).certain(guess.certain)
                }
                // A global pin may be for an agent that only some projects have.
                _ if !is_known.contains(name) && setting == "agent_models" && layer == Layer::Global => {
                    problem.severity(Severity::Note)
                }
                (_, Some(model)) if is_known.contains(name) => {
                    let level = entry_for(&model, None)["thinking_level"].clone();
                    problem
                        .offer_value(&[setting, name, "thinking_level"], level)
                        .certain(model.sub_agent_levels().len() == 1)
                }
                _ => problem.offer_removal(&keys),
            };
        }
    }
}
