//! Connecting providers, and leaving Fermi with a model to start on.

pub(crate) mod endpoint;
pub(crate) mod import;
pub(crate) mod keys;
pub mod local;
mod mentions;
mod references;
pub(crate) mod removal;
pub mod sign_in;

use base::secrets::Secret;
use base::{Result, Text, bail, error, message, text};
use fermi::Layer;
use fermi::catalog::Credential;
use fermi::models::Source;
use fermi::providers::endpoint::Endpoint;
use fermi::providers::{Access, Provider, key};
use fermi::report::Startup;
use fermi::variables::Origin;
use serde::Deserialize;
use ts_rs::TS;

use crate::{Draft, selection};
use endpoint::{add_endpoint, new_id, save_endpoint};
use keys::{add_entry, store_key};

/// A change to a provider's entry or its credential.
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
                let now = now.with_kept_address(stored, &report.redactor);
                let now = now.with_replies_refitted(was.as_ref()).checked()?;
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

fn connect_login(draft: &mut Draft, id: &str) -> Result<Text> {
    let catalog = draft.report.providers.catalog.clone();
    let Some(Credential::Oauth { env_var }) = catalog.provider(id).map(|spec| &spec.credential) else {
        bail!("error.gone", name = id);
    };
    if draft.report.providers.get(id).is_none_or(|provider| !provider.listed || provider.variable.is_some()) {
        add_entry(draft, id, env_var)?;
    }
    connected(draft, id)
}

/// Leaves Fermi starting with the model that it had, or else with a good one of the new provider's.
fn connected(draft: &mut Draft, id: &str) -> Result<Text> {
    let (before, after) = (draft.report.clone(), draft.resolve());
    let provider = after.providers.get(id).filter(|provider| provider.is_usable());
    let provider = provider.ok_or_else(|| error!("error.provider_not_usable", name = id))?;
    let had = before.in_use.model.as_ref().filter(|_| before.startup == Startup::Ready);
    let had = had.filter(|had| after.providers.why_unavailable(had).is_none());
    let is_settled = match &after.in_use.model {
        Some(model) => {
            after.in_use.model_source != Source::Default || had.is_some_and(|had| had.name == model.name)
        }
        None => false,
    };
    let kept = had.filter(|had| after.providers.listed_model(&had.name).is_some());
    if let Some(model) = kept.or(provider.recommended()).filter(|_| !is_settled) {
        selection::choose(draft, Layer::Global, model)?;
    }
    if let Some(today) = &provider.today {
        match &today.list.failure {
            Some(cause) => draft.notes.push(text!("today.failed", name = provider.name, cause = cause)),
            None if today.choices.is_empty() => {
                draft.notes.push(text!("today.none_usable", name = provider.name))
            }
            None => {}
        }
    }
    let was_usable = before.providers.get(id).is_some_and(Provider::is_usable);
    Ok(text!(
        if was_usable { message!("did.provider_updated") } else { message!("did.connected") },
        name = provider.name
    ))
}
