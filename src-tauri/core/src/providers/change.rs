use serde::Deserialize;
use serde_json::json;
use ts_rs::TS;

use super::catalog::Credential;
use super::endpoint::{self, Endpoint};
use super::{Access, Provider, key, removal};
use crate::env::Origin;
use crate::env::file::is_name;
use crate::files::Draft;
use crate::models::{self, Source};
use crate::report::Startup;
use crate::spelling::{free_name, kebab, variable_name};
use crate::{Layer, Result, Text};

#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum ProviderChange {
    SetKey {
        id: String,
        pasted: String,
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
        pasted: String,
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
                store_key(draft, providers.named(id)?, &key::clean(pasted)?)?;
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
                let now = now.checked()?;
                let id = id.clone().map_or_else(|| new_id(draft, &now.label), Ok)?;
                if !pasted.trim().is_empty() {
                    let provider = providers.get(&id).cloned();
                    store_key(
                        draft,
                        &provider.unwrap_or(Provider {
                            id: id.clone(),
                            access: Access::Custom,
                            ..Provider::default()
                        }),
                        &key::clean(pasted)?,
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

fn store_key(draft: &mut Draft, provider: &Provider, key: &str) -> Result<()> {
    let own = provider.variable.clone().filter(|variable| is_name(variable));
    match (provider.access, own) {
        (Access::SignIn, _) => bail!("error.needs_sign_in", name = provider.name),
        (Access::Key, own) => {
            let usual =
                match draft.report.providers.catalog.provider(&provider.id).map(|spec| &spec.credential) {
                    Some(Credential::Env { env_var }) => env_var.clone(),
                    _ => String::new(),
                };
            let keeps_entry = provider.managed || (provider.listed && own.is_some());
            let variable = own.unwrap_or(usual);
            draft.set_variable(&variable, key)?;
            if keeps_entry { Ok(()) } else { add_entry(draft, &provider.id, &variable) }
        }
        (_, Some(variable)) => draft.set_variable(&variable, key),
        (_, None) => {
            let reference =
                draft.store_secret(&format!("FERMI_CUSTOM_{}_KEY", variable_name(&provider.id)), key)?;
            draft.set_json(
                &draft.layout().settings(Layer::Global)?,
                &["providers", &provider.id, "api_key"],
                reference,
            )
        }
    }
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
