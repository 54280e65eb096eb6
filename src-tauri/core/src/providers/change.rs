use std::path::Path;

use serde::Deserialize;
use serde_json::json;
use ts_rs::TS;

use super::catalog::Credential;
use super::endpoint::{self, Endpoint};
use super::{Access, Provider, key, removal};
use crate::draft::Draft;
use crate::env::Origin;
use crate::env::file::is_name;
use crate::models::{self, Source};
use crate::report::Startup;
use crate::secrets::Secret;
use crate::spelling::{free_name, kebab, variable_name};
use crate::{Layer, Report, Result, Text};

#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum ProviderChange {
    SetKey {
        id: String,
        #[ts(type = "string")]
        pasted: Secret,
    },
    /// Connects with a key that one of the provider's `offers` holds.
    UseOffer {
        id: String,
        variable: String,
    },
    /// Connects a sign-in whose tokens Fermi already has.
    UseLogin {
        id: String,
    },
    /// With no `id`, adds a custom provider. With nothing `pasted`, its key stays.
    SaveEndpoint {
        id: Option<String>,
        was: Option<Endpoint>,
        now: Endpoint,
        #[ts(type = "string")]
        pasted: Secret,
    },
    Remove {
        id: String,
    },
}

impl ProviderChange {
    pub fn plan(&self, draft: &mut Draft) -> Result<Text> {
        let report = draft.report.clone();
        let providers = &report.providers;
        draft.json(&report.settings.global().path)?;
        let id = match self {
            Self::Remove { id } => return removal::remove(draft, id),
            Self::SetKey { id, pasted } => {
                store_key(draft, providers.named(id)?, &key::clean(pasted.expose())?)?;
                id.clone()
            }
            Self::UseOffer { id, variable } => {
                let provider = providers.named(id)?;
                let offer = provider.offers.iter().find(|offer| offer.name == *variable);
                let offer = offer.ok_or_else(|| error!("error.gone", name = variable))?;
                // Fermi finds it where it is, except in one project's own files.
                if provider.variable.as_ref() == Some(variable) && offer.origin != Origin::Project {
                    add_entry(draft, id, variable)?;
                } else {
                    store_key(
                        draft,
                        provider,
                        &key::clean(report.variables.value(variable).unwrap_or_default())?,
                    )?;
                }
                id.clone()
            }
            Self::UseLogin { id } => return connect_login(draft, id),
            Self::SaveEndpoint { id, was, now, pasted } => {
                let stored = id.as_deref().and_then(|id| providers.get(id));
                let now = now.with_kept_address(stored, &report.redactor).checked()?;
                let was = was.as_ref().map(|was| was.with_kept_address(stored, &report.redactor));
                let id = id.clone().map_or_else(|| new_id(draft, &now.label), Ok)?;
                if !pasted.expose().trim().is_empty() {
                    let provider = providers.get(&id).cloned();
                    store_key(
                        draft,
                        &provider.unwrap_or(Provider {
                            id: id.clone(),
                            access: Access::Custom,
                            ..Provider::default()
                        }),
                        &key::clean(pasted.expose())?,
                    )?;
                }
                match was.as_ref().filter(|_| providers.get(&id).is_some_and(|provider| provider.listed)) {
                    Some(was) => save_endpoint(draft, &id, was, &now)?,
                    None => add_endpoint(draft, &id, &now)?,
                }
                id
            }
        };
        connected(draft, &id)
    }
}

fn add_entry(draft: &mut Draft, id: &str, variable: &str) -> Result<()> {
    draft.set_json(&draft.layout().settings(Layer::Global)?, &["providers", id, "api_key_env"], variable)
}

pub fn connect_login(draft: &mut Draft, id: &str) -> Result<Text> {
    let catalog = draft.report.providers.catalog.clone();
    let Some(Credential::Oauth { env_var }) = catalog.provider(id).map(|spec| &spec.credential) else {
        bail!("error.gone", name = id);
    };
    if draft.report.providers.get(id).is_none_or(|provider| !provider.listed || provider.variable.is_some()) {
        add_entry(draft, id, env_var)?;
    }
    connected(draft, id)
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
fn store_key(draft: &mut Draft, provider: &Provider, key: &str) -> Result<()> {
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
pub fn move_key(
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

pub fn fit_output(draft: &mut Draft, id: &str, index: usize) -> Result<()> {
    let was = draft.report.providers.named(id)?.endpoint.clone().unwrap_or_default();
    let mut fitted = was.clone();
    let model = fitted.models.get_mut(index).ok_or_else(|| error!("error.problem_gone"))?;
    model.max_output_tokens = model.context_length.map(endpoint::fitting_output);
    save_endpoint(draft, id, &was, &fitted)
}

fn new_id(draft: &Draft, label: &str) -> Result<String> {
    if label.is_empty() {
        bail!("error.name_needed");
    }
    let base = Some(kebab(label)).filter(|id| !id.is_empty()).unwrap_or_else(|| "custom".into());
    let written = &draft.report.settings.global().value["providers"];
    Ok(free_name(&base, '-', |id| {
        endpoint::is_reserved(id, &draft.report.providers.catalog) || written.get(id).is_some()
    }))
}

fn add_endpoint(draft: &mut Draft, id: &str, endpoint: &Endpoint) -> Result<()> {
    let path = draft.layout().settings(Layer::Global)?;
    let mut entry = if draft.report.providers.catalog.provider(id).is_some() {
        json!({})
    } else {
        json!({ "custom": true })
    };
    for fields in [&endpoint.to_entry(), &draft.json(&path)?.value["providers"][id]] {
        for (field, value) in
            crate::files::jsonc::entries(fields).filter(|(field, _)| *field != "api_key_env")
        {
            if entry.get(field).is_none() {
                entry[field] = value.clone();
            }
        }
    }
    draft.set_json(&path, &["providers", id], entry)
}

pub fn save_endpoint(draft: &mut Draft, id: &str, was: &Endpoint, now: &Endpoint) -> Result<()> {
    let (path, keys) = (draft.layout().settings(Layer::Global)?, ["providers", id]);
    let entry = draft.json(&path)?.value["providers"][id].clone();
    let [was, now, theirs] = [was, now, &Endpoint::read(&entry)].map(Endpoint::to_entry);
    if entry["models"].as_array().is_none_or(Vec::is_empty) && was["models"] != now["models"] {
        // Only the list form can give an output size.
        draft.set_json(&path, &["providers", id, "models"], theirs["models"].clone())?;
        draft.remove_json(&path, &["providers", id, "model"])?;
        draft.remove_json(&path, &["providers", id, "context_length"])?;
    }
    draft.save_form(&path, &keys, [&was, &now, &theirs])
}

/// Leaves Fermi starting with the model that it had, or else with a good one of the new provider's.
fn connected(draft: &mut Draft, id: &str) -> Result<Text> {
    let (before, after) = (draft.report.clone(), draft.resolve());
    let provider = after.providers.get(id).filter(|provider| provider.is_usable());
    let provider = provider.ok_or_else(|| error!("error.provider_not_usable", name = id))?;
    let had = before.start.model.as_ref().filter(|_| before.startup == Startup::Ready);
    let is_settled = match &after.start.model {
        Some(model) => {
            after.start.model_source != Source::Default || had.is_some_and(|had| had.name == model.name)
        }
        None => false,
    };
    let kept = had.filter(|had| after.providers.listed_model(&had.name).is_some());
    if let Some(model) = kept.or(provider.recommended()).filter(|_| !is_settled) {
        models::change::choose(draft, Layer::Global, model)?;
    }
    let was_usable = before.providers.get(id).is_some_and(Provider::is_usable);
    Ok(text!(if was_usable { "did.provider_updated" } else { "did.connected" }, name = provider.name))
}
