//! Providers that do no harm in a terminal, but break `fermi --server`, on which the editor extension runs.

use base::{Text, text};
use files::jsonc::{JsonFile, truthy};
use serde_json::Value;

use super::{fallback, is_buildable};
use crate::problem::{Area, Problem, Problems, Remedy, keys_of};
use crate::providers::{Model, Provider, Providers};
use crate::settings::Settings;

pub(super) fn check(settings: &Settings, providers: &Providers, problems: &mut Problems) {
    let file = settings.global();
    let entry = |provider: &Provider| &file.value["providers"][&provider.id];
    let problems = problems.of(Area::Providers);

    // The server builds its agents on the first provider that seems to have a key, whichever model is chosen.
    let usual = fallback(providers).map(|(provider, _)| &provider.id);
    let has_odd_key = |entry: &Value| truthy(&entry["api_key"]) && !entry["api_key"].is_string();
    let first = providers.listed().find(|own| Some(&own.id) == usual || has_odd_key(entry(own)));
    if let Some(first) = first {
        let keys = ["providers", &first.id];
        if let Some(cause) = form_fault(settings, first, first.models.iter().take(1)) {
            let message = text!("problem.editor_first_malformed", name = first.name, cause = cause);
            return offer_numbers(problems.warn_at(file, &keys, message).about(&first.id), file, &first.id);
        }
        if !first.has_credential {
            let message = text!("problem.editor_cannot_start", name = first.name);
            problems.warn_at(file, &keys, message).about(&first.id);
            return;
        }
    }

    // It builds every model to list them, and gives up at the first that fails.
    for provider in providers.listed().filter(|provider| !provider.models.is_empty()) {
        let is_malformed = form_fault(settings, provider, provider.models.iter()).is_some();
        if is_malformed || !provider.has_credential {
            let message = text!("problem.editor_lists_nothing", name = provider.name);
            let problem = problems.warn_at(file, &["providers", &provider.id], message).about(&provider.id);
            if is_malformed {
                offer_numbers(problem, file, &provider.id);
            } else {
                problem.needs_shell = provider.variable.is_some();
                problem.offer(text!("fix.remove_provider"), Remedy::RemoveProvider(provider.id.clone()));
            }
        }
    }
}

/// Why Fermi would refuse to build one of `models`, whatever its key.
fn form_fault<'a>(
    settings: &Settings,
    provider: &Provider,
    mut models: impl Iterator<Item = &'a Model>,
) -> Option<Text> {
    let entry = &settings.global().value["providers"][&provider.id];
    if truthy(&entry["api_key_env"]) {
        return None;
    }
    let is_not_text = |field: &&str| !entry[field].is_null() && !entry[field].is_string();
    if let Some(field) = ["base_url", "api_key"].into_iter().find(is_not_text) {
        return Some(text!("fault.field_not_text", name = field));
    }
    // Looking each model up is slow in a long list, and nearly every list is sound.
    let has_fault = crate::providers::endpoint::model_fault(entry).is_some();
    (has_fault && models.any(|model| !is_buildable(settings, model))).then(|| text!("fault.provider_model"))
}

/// Offers to take the quotes off sizes such as `"32768"`.
fn offer_numbers(problem: &mut Problem, file: &JsonFile, id: &str) {
    let unquote = |model: &mut Value| {
        for field in ["context_length", "max_output_tokens"] {
            if let Some(size) = model[field].as_str().and_then(|text| text.trim().parse::<u64>().ok()) {
                model[field] = size.into();
            }
        }
    };
    let written = &file.value["providers"][id];
    let mut mended = written.clone();
    match mended.get_mut("models").and_then(Value::as_array_mut) {
        Some(models) => models.iter_mut().for_each(unquote),
        None => unquote(&mut mended),
    }
    let changed = ["models", "context_length"].into_iter().filter(|field| mended[field] != written[field]);
    let values: Vec<_> =
        changed.map(|field| (keys_of(&["providers", id, field]), Some(mended[field].clone()))).collect();
    if !values.is_empty() {
        problem.offer(text!("fix.unquote_sizes"), Remedy::SetValues(values)).certain(true);
    }
}
