//! Entries under `providers` that Fermi ignores, misreads or crashes on.

use base::spelling::nearest;
use base::{Text, text};
use files::env;
use files::jsonc::{JsonFile, entries, plain, truthy};
use serde_json::Value;

use super::endpoint::{self, Endpoint};
use super::provider::{Access, Provider};
use super::{AUTH_TOKEN, Providers, stray_keys};
use crate::Snapshot;
use crate::problem::{Problems, Remedy, Severity, keys_of};
use crate::variables::{Origin, Variables};

const FIELDS: [&str; 9] = [
    "api_key_env",
    "api_key",
    "base_url",
    "model",
    "models",
    "context_length",
    "custom",
    "label",
    "protocol",
];
/// Fermi's own prompt does not fit in less.
const SMALLEST_USABLE_BUDGET: u64 = 4096;

/// Why an entry cannot work, judged by its form alone.
pub fn entry_fault(entry: &Value) -> Option<Text> {
    let endpoint = Endpoint::read(entry);
    if !entry.is_object() {
        Some(text!("expected.object"))
    } else if truthy(&entry["api_key_env"]) {
        (!entry["api_key_env"].is_string()).then(|| text!("expected.text"))
    } else if endpoint.base_url.is_empty() || endpoint.models.is_empty() {
        Some(text!("fault.provider_incomplete"))
    } else {
        endpoint::model_fault(entry)
    }
}

pub(super) fn check(providers: &Providers, file: &JsonFile, problems: &mut Problems) {
    for (id, entry) in entries(&file.value["providers"]) {
        let keys = ["providers", id.as_str()];
        problems.check_fields(file, &keys, &FIELDS, Some(id));
        let provider = providers.get(id);
        if entry.is_null() {
            let problem = problems.warn_at(file, &keys, text!("problem.provider_null", name = id));
            problem.about(id).fatal().offer_removal(&keys).certain(true);
        } else if provider.is_none_or(|provider| provider.endpoint.is_none())
            && stray_keys::keys_in_entry(entry).next().is_some()
        {
            // Putting the key in its place comes first, and is reported with the other stray keys.
        } else if let Some(fault) = entry_fault(entry)
            .filter(|_| provider.is_none_or(|provider| !provider.managed || entry.get("api_key").is_some()))
        {
            problems
                .warn_at(file, &keys, text!("problem.provider_unusable", name = id, cause = fault))
                .about(id);
        } else if truthy(&entry["api_key_env"]) {
            check_keyed(providers, file, id, problems);
        } else if let Some(provider) = provider.filter(|provider| provider.has_own_models) {
            check_credential(file, provider, problems);
        } else if let Some(provider) = provider {
            check_endpoint(providers, file, provider, problems);
        }
    }
}

/// Anthropic's library adds this variable to every request, whoever it is for.
pub(super) fn check_auth_token(
    providers: &Providers,
    snapshot: &Snapshot,
    variables: &Variables,
    problems: &mut Problems,
) {
    let Some(variable) = variables.describe(AUTH_TOKEN) else { return };
    let gets_it_unasked = |provider: &&Provider| {
        provider.is_usable()
            && provider.speaks_anthropic()
            && provider.secret.as_ref().map(|key| key.expose()) != variables.value(AUTH_TOKEN)
    };
    let names: Vec<&str> =
        providers.listed().filter(gets_it_unasked).map(|provider| provider.name.as_str()).collect();
    if !names.is_empty() {
        let place = match variable.origin {
            Origin::EnvFile => text!("place.env_file"),
            Origin::Shell => text!("place.shell"),
            Origin::Project => text!("place.project"),
        };
        let message =
            text!("problem.auth_token_sent", name = AUTH_TOKEN, place = place, names = names.join(", "));
        problems.warn(&snapshot.layout.env_file(), message);
    }
}

fn check_keyed(providers: &Providers, file: &JsonFile, id: &str, problems: &mut Problems) {
    let (keys, field) = (["providers", id], ["providers", id, "api_key_env"]);
    let entry = &file.value["providers"][id];
    let variable = plain(&entry["api_key_env"]);
    let provider = providers.get(id).filter(|provider| provider.access != Access::Local);
    match provider {
        None if entry.get("base_url").is_some() => {
            let reference =
                entry.get("api_key").cloned().unwrap_or_else(|| format!("${{{variable}}}").into());
            let values =
                vec![(keys_of(&["providers", id, "api_key"]), Some(reference)), (keys_of(&field), None)];
            let problem = problems.warn_at(file, &field, text!("problem.key_env_hides_provider", name = id));
            problem.about(id).offer(text!("fix.use_api_key"), Remedy::SetValues(values));
            problem.certain(true);
        }
        None => {
            let problem =
                problems.warn_at(file, &keys, text!("problem.unknown_provider", name = id)).about(id);
            let free = providers
                .catalog
                .providers
                .iter()
                .map(|spec| spec.id.as_str())
                .filter(|id| file.get(&["providers", id]).is_none());
            match nearest(id, free) {
                Some(guess) => problem.offer_rename(&keys, guess.word).certain(guess.certain),
                None => problem.offer_removal(&keys),
            };
        }
        Some(provider) if entry.get("base_url").is_some() => {
            let address = ["providers", id, "base_url"];
            problems
                .warn_at(file, &address, text!("problem.base_url_ignored", name = provider.name))
                .about(id)
                .offer_removal(&address);
        }
        Some(provider)
            if provider.managed
                && provider.variable.as_ref() != Some(&variable)
                && !provider.has_credential =>
        {
            let slot = provider.variable.as_deref().unwrap_or_default();
            let message = text!("problem.slot_only", name = provider.name, slot = slot);
            problems.warn_at(file, &field, message).about(id).unless_shell_helps();
        }
        Some(provider) => check_credential(file, provider, problems),
    }
}

fn check_credential(file: &JsonFile, provider: &Provider, problems: &mut Problems) {
    if !provider.has_credential {
        let id = provider.id.clone();
        let problem = problems.warn_at(file, &["providers", &id], provider.missing_credential()).about(&id);
        problem.needs_shell = provider.variable.is_some();
        problem.offer(text!("fix.remove_provider"), Remedy::RemoveProvider(id));
    }
}

impl Provider {
    pub(crate) fn missing_credential(&self) -> Text {
        match &self.variable {
            // A key pasted where its variable's name belongs must not be repeated.
            Some(variable) if self.misplaced_key.is_some() || !env::is_name(variable) => {
                text!("problem.key_as_variable", name = self.name)
            }
            Some(variable) => text!("problem.no_key", name = self.name, variable = variable),
            None if self.access == Access::SignIn => text!("problem.signed_out", name = self.name),
            None => text!("problem.no_key", name = self.name, variable = "api_key"),
        }
    }
}

fn check_endpoint(providers: &Providers, file: &JsonFile, provider: &Provider, problems: &mut Problems) {
    let (id, Some(endpoint)) = (provider.id.as_str(), &provider.endpoint) else { return };
    check_credential(file, provider, problems);
    if provider.access == Access::Custom && endpoint::is_reserved(id, &providers.catalog) {
        problems.warn_at(file, &["providers", id], text!("problem.reserved_id", name = id)).about(id);
    }
    let keys = ["providers", id, "protocol"];
    if let Some(protocol) =
        file.get(&keys).map(plain).filter(|protocol| !endpoint::PROTOCOLS.contains(&protocol.as_str()))
    {
        let problem = problems.warn_at(
            file,
            &keys,
            text!("problem.unknown_protocol", name = provider.name, value = protocol),
        );
        if let Some(guess) = nearest(&protocol, endpoint::PROTOCOLS) {
            problem.about(id).offer_value(&keys, guess.word).certain(guess.certain);
        }
    }
    let address = endpoint::address(&endpoint.base_url, endpoint.protocol);
    if let Some(base) = address.suggestion {
        let keys = ["providers", id, "base_url"];
        let message = text!("problem.doubled_path", name = provider.name, url = address.request_url);
        problems.warn_at(file, &keys, message).about(id).offer_value(&keys, base.base_url);
    }
    for (index, model) in endpoint.models.iter().enumerate() {
        let Some(context) = model.context_length else { continue };
        let budget = context.saturating_sub(model.max_output_tokens.unwrap_or(endpoint::FERMI_OUTPUT));
        if budget < SMALLEST_USABLE_BUDGET && endpoint::fitting_output(context) < context - budget {
            let message = text!("problem.tiny_budget", name = model.id, count = budget);
            let remedy = Remedy::FitOutput { provider: id.to_owned(), model: index };
            problems
                .warn_at(file, &["providers", id], message)
                .about(id)
                .offer(text!("fix.fit_output"), remedy);
        }
        if model.thinking_levels.len() > 2 {
            problems
                .warn_at(file, &["providers", id], text!("problem.custom_levels", name = model.id))
                .about(id)
                .severity(Severity::Note);
        }
    }
}
