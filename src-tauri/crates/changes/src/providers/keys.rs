//! Storing a provider's key where Fermi finds it, without taking another's place.

use std::path::Path;

use base::spelling::variable_name;
use base::{Result, bail, text};
use fermi::catalog::Credential;
use fermi::providers::{Access, Provider, key};
use fermi::{Layer, Report};
use files::env::is_name;

use crate::Draft;

pub(crate) fn add_entry(draft: &mut Draft, id: &str, variable: &str) -> Result<()> {
    let path = draft.layout().settings(Layer::Global)?;
    // `api_key_env` would have Fermi ignore the entry's models.
    if draft.report.providers.get(id).is_some_and(|provider| provider.has_own_models) {
        return draft.set_json(&path, &["providers", id, "api_key"], format!("${{{variable}}}"));
    }
    draft.set_json(&path, &["providers", id, "api_key_env"], variable)
}

fn usual_variable<'a>(report: &'a Report, id: &str) -> Option<&'a str> {
    match &report.providers.catalog.provider(id)?.credential {
        Credential::Env { env_var: name } | Credential::Managed { internal_env_var: name, .. } => Some(name),
        _ => None,
    }
}

/// Gives a provider a variable that nothing else uses.
fn store_apart(draft: &mut Draft, provider: &Provider, key: &str) -> Result<()> {
    let report = draft.report.clone();
    match usual_variable(&report, &provider.id).filter(|_| provider.access == Access::Key) {
        Some(usual) => {
            let name = draft.store_under_free_name(usual, key)?;
            add_entry(draft, &provider.id, &name)
        }
        None => {
            let reference =
                draft.store_secret(&format!("FERMI_CUSTOM_{}_KEY", variable_name(&provider.id)), key)?;
            draft.set_json(&report.settings.global().path, &["providers", &provider.id, "api_key"], reference)
        }
    }
}

/// One provider's new key never takes the place of another's, even if they share a variable.
pub(crate) fn store_key(draft: &mut Draft, provider: &Provider, key: &str) -> Result<()> {
    if provider.access == Access::SignIn {
        bail!("error.needs_sign_in", name = provider.name);
    }
    let report = draft.report.clone();
    let usual = usual_variable(&report, &provider.id).filter(|_| provider.access == Access::Key);
    let own = provider.variable.as_deref().filter(|variable| is_name(variable));
    let Some(variable) = own.or(usual) else { return store_apart(draft, provider, key) };
    let is_other_user =
        |other: &&Provider| other.id != provider.id && other.variable.as_deref() == Some(variable);
    let mut others = report.providers.listed().filter(is_other_user).peekable();
    let is_new_value = report.variables.value(variable) != Some(key);

    if is_new_value && Some(variable) != usual {
        let reference = format!("${{{variable}}}");
        let mut servers = report.servers.all.iter().flat_map(|found| found.details.server.env.values());
        let is_borrowed = others.peek().is_some()
            || report.providers.catalog.uses_variable(variable)
            || servers.any(|value| *value == reference);
        if is_borrowed {
            return store_apart(draft, provider, key);
        }
    }
    let mut is_kept_elsewhere = false;
    for (other, old) in
        others.filter(|_| is_new_value).filter_map(|other| Some((other, other.secret.as_ref()?)))
    {
        store_apart(draft, other, old.expose())?;
        is_kept_elsewhere = true;
    }
    if !provider.listed && !is_kept_elsewhere {
        draft.ask_before_replacing(variable, key)?;
    }
    draft.set_variable(variable, key)?;
    let has_entry =
        provider.managed || (provider.listed && own.is_some() && provider.misplaced_key.is_none());
    if has_entry || provider.access != Access::Key {
        Ok(())
    } else {
        add_entry(draft, &provider.id, variable)
    }
}

/// Moves the key at `keys` of a settings file to `.env`. It replaces no other key there.
pub(crate) fn move_key(
    draft: &mut Draft,
    report: &Report,
    path: &Path,
    keys: &[&str],
    id: Option<&str>,
) -> Result<()> {
    let written = draft.value(path, keys)?.unwrap_or_default();
    let key = key::clean(written.as_str().unwrap_or_default())?;
    let global = &report.settings.global().path;
    let provider = id.and_then(|id| report.providers.get(id));
    let usual = id.and_then(|id| usual_variable(report, id));
    let has_address =
        path == global && draft.value(path, &[&keys[..keys.len() - 1], &["base_url"]].concat())?.is_some();
    match (provider.zip(usual).filter(|(provider, _)| provider.access == Access::Key), id) {
        (Some((provider, usual)), _) => {
            let stored = draft.variable(usual)?;
            let in_place =
                stored.as_deref().or(report.snapshot.shell.get(usual)).filter(|own| !own.is_empty());
            let variable = match in_place {
                Some(other) if other != key => draft.store_under_free_name(usual, &key)?,
                _ => draft.set_variable(usual, &key).map(|()| usual.to_owned())?,
            };
            let is_connected = provider.is_usable() && provider.misplaced_key.is_none();
            let is_whole_entry = path == global && keys == ["providers", &provider.id];
            if !is_whole_entry {
                draft.remove_json(path, keys)?;
            }
            if is_connected && !is_whole_entry { Ok(()) } else { add_entry(draft, &provider.id, &variable) }
        }
        (None, Some(id)) if has_address => {
            let reference = draft.store_secret(&format!("FERMI_CUSTOM_{}_KEY", variable_name(id)), &key)?;
            if keys.last() != Some(&"api_key") {
                draft.remove_json(path, keys)?;
            }
            draft.set_json(path, &["providers", id, "api_key"], reference)
        }
        _ => {
            let name = draft.store_under_free_name(
                &variable_name(&keys[keys.len().saturating_sub(2)..].join("_")),
                &key,
            )?;
            draft.notes.push(text!("effect.stored_as", name = name));
            draft.remove_json(path, keys)
        }
    }
}
