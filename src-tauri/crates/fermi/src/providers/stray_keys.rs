//! Keys that were typed into a settings file, where they are at risk and often of no use.

use base::secrets::{self, is_secret};
use base::{message, spelling, text};
use files::env::is_name;
use files::jsonc::{JsonFile, entries};
use serde_json::Value;

use super::provider::Access;
use super::{Providers, directory};
use crate::Layer;
use crate::catalog::Credential;
use crate::problem::{Problems, Remedy, keys_of};
use crate::settings::table::Setting;

/// Whether `api_key_env` has been given the key itself.
pub(super) fn is_key_not_name(variable: &str) -> bool {
    let variable = secrets::reference(variable).unwrap_or(variable);
    let is_shouted = variable == variable.to_uppercase() && variable.contains('_');
    !is_shouted && (is_secret("", variable) || (!is_name(variable) && variable.len() >= 16))
}

/// Each key in a provider's entry: the field that holds it, or none if it is the whole entry.
pub(super) fn keys_in_entry(entry: &Value) -> impl Iterator<Item = (Option<&str>, &str)> {
    let whole = entry.as_str().filter(|key| is_key_not_name(key)).map(|key| (None, key));
    let fields = entries(entry).filter_map(|(field, value)| {
        let key = value.as_str()?;
        let is_key = match field.as_str() {
            "api_key_env" => is_key_not_name(key),
            "base_url" | "model" | "label" => false,
            _ => is_secret(field, key),
        };
        is_key.then_some((Some(field.as_str()), key))
    });
    whole.into_iter().chain(fields)
}

/// The provider that a key at the top of a file is for, by its name or by how it begins.
fn owner<'a>(providers: &'a Providers, name: &str, key: &str) -> Option<&'a str> {
    let name = spelling::variable_name(name).replace('_', "");
    let is_named = |variable: &String| variable.replace('_', "") == name;
    let named = providers.catalog.providers.iter().find(|spec| match &spec.credential {
        Credential::Env { env_var } => is_named(env_var),
        Credential::Managed { internal_env_var, external_env_vars } => {
            is_named(internal_env_var) || external_env_vars.iter().any(is_named)
        }
        _ => false,
    });
    named.map(|spec| spec.id.as_str()).or(directory::suggested_by(key))
}

pub(super) fn check(providers: &Providers, layer: Layer, file: &JsonFile, problems: &mut Problems) {
    let mut report = |keys: &[&str], name: &str, provider: Option<&str>| {
        let in_project = layer == Layer::Project;
        let message = text!(
            if in_project {
                message!("problem.secret_in_project")
            } else {
                message!("problem.secret_in_settings")
            },
            name = name
        );
        let remedy = Remedy::StoreKey { keys: keys_of(keys), provider: provider.map(str::to_owned) };
        // A project's key may be someone else's, and others who share the file would lose it.
        let is_certain = provider.is_some() && !in_project;
        problems
            .warn_at(file, keys, message)
            .about(name)
            .offer(text!("fix.move_secret"), remedy)
            .certain(is_certain);
    };
    for (id, entry) in entries(&file.value["providers"]) {
        let provider = providers.get(id);
        // A local server's usual key is a word that means nothing.
        let matters = |key: &str| provider.is_none_or(|own| own.access != Access::Local) || key.len() >= 12;
        let is_known =
            provider.is_some_and(|own| own.access != Access::SignIn) || entry["base_url"].is_string();
        for (field, _) in keys_in_entry(entry).filter(|(_, key)| matters(key)) {
            let keys: Vec<&str> = ["providers", id].into_iter().chain(field).collect();
            report(&keys, id, is_known.then_some(id));
        }
    }
    let is_unknown =
        |name: &str| name != "mcpServers" && Setting::top_level_keys().all(|known| known != name);
    for (name, value) in entries(&file.value).filter(|(name, _)| is_unknown(name)) {
        // Other tools keep variables in an object, such as `env`.
        let inner = entries(value).map(|(own, value)| (vec![name.as_str(), own], value));
        for (keys, value) in std::iter::once((vec![name.as_str()], value)).chain(inner) {
            let name = keys[keys.len() - 1];
            let is_key = |key: &&str| {
                secrets::has_sure_secret(key) || (secrets::is_secret_name(name) && is_secret(name, key))
            };
            if let Some(key) = value.as_str().filter(is_key) {
                report(&keys, name, owner(providers, name, key));
            }
        }
    }
}
