//! Providers and their keys.

use std::collections::BTreeMap;

use base::address::web_address;
use base::secrets::{self, Secret};
use base::{Result, error, text};
use changes::providers::ProviderChange;
use changes::{Consent, Outcome};
use fermi::providers::endpoint::{self, Address, Endpoint, EndpointModel, Protocol};
use fermi::providers::{Access, Provider, directory, key, order};
use fermi::variables::Variable;
use fermi::{proxy, web_search};
use serde::{Deserialize, Serialize};
use services::net::PATIENCE;
use services::providers::check::{self, KeyCheck};
use services::providers::discover::discover;
use services::providers::local::{LocalModel, Server};
use services::providers::spares::{Spare, Spares};
use ts_rs::TS;

use crate::Context;

/// The Providers page.
#[derive(Serialize, TS)]
pub struct ProvidersView {
    pub providers: Vec<Provider>,
    pub variables: Vec<Variable>,
    /// What was last found of the key in use, by the id of its provider.
    pub checks: BTreeMap<String, KeyCheck>,
}

/// What can be told of a key by looking at it.
#[derive(Serialize, TS)]
pub struct PastedKey {
    /// The provider whose keys begin like this.
    pub suggests: Option<&'static str>,
    pub ending: Option<String>,
}

/// A change to the keys in the system keychain.
#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum SpareChange {
    /// With nothing `pasted`, names the key in use.
    Add {
        name: String,
        #[ts(type = "string")]
        pasted: Secret,
    },
    Remove {
        name: String,
    },
    /// Keeps the key in use, if it is not kept already.
    KeepCurrent,
}

/// Every provider, connected or not.
pub fn providers(Context { app, .. }: Context) -> Result<ProvidersView> {
    let report = app.report();
    let mut providers = report.providers.all.clone();
    order::arrange(&mut providers, app.language());
    for endpoint in providers.iter_mut().filter_map(|provider| provider.endpoint.as_mut()) {
        endpoint.base_url = report.redactor.text(&endpoint.base_url);
    }
    let known = app.checks.read();
    let checked = |provider: &Provider| Some((provider.id.clone(), known.of_key(&report, provider)?.clone()));
    let checks = report.providers.listed().filter_map(checked).collect();
    let mut variables = report.variables.in_file();
    variables
        .retain(|Variable { name, .. }| !proxy::is_its_variable(name) && web_search::service(name).is_err());
    Ok(ProvidersView { providers, variables, checks })
}

/// Fails if what was pasted cannot be a key.
pub fn examine_key(_: Context, pasted: String) -> Result<PastedKey> {
    let key = key::clean(&pasted)?;
    Ok(PastedKey { suggests: directory::suggested_by(&key), ending: secrets::ending(&key) })
}

/// The key to send to `endpoint`: the pasted one, or the stored one if that is still its own host.
pub(super) fn key_for(
    provider: Option<&Provider>,
    endpoint: Option<&Endpoint>,
    pasted: &str,
) -> Result<Option<String>> {
    if !pasted.trim().is_empty() {
        return key::clean(pasted).map(Some);
    }
    let origin = |endpoint: &Endpoint| web_address(endpoint.base_url.trim()).map(|url| url.origin());
    let is_own_host = |provider: &&Provider| {
        endpoint.is_none() || provider.endpoint.as_ref().map(origin) == endpoint.map(origin)
    };
    Ok(provider.filter(is_own_host).and_then(|provider| Some(provider.secret.as_ref()?.expose().to_owned())))
}

/// Asks a provider whether it takes the pasted key, or else the stored one.
pub async fn check_key(
    Context { app, .. }: Context<'_>,
    id: Option<String>,
    endpoint: Option<Endpoint>,
    pasted: String,
) -> Result<KeyCheck> {
    let (net, report) = (app.net().await?, app.report());
    let provider = id.as_deref().and_then(|id| report.providers.get(id));
    let endpoint = endpoint.map(|endpoint| endpoint.with_kept_address(provider, &report.redactor));
    let key = key_for(provider, endpoint.as_ref(), &pasted)?.ok_or_else(|| error!("error.key_empty"))?;
    let endpoint = endpoint.as_ref().or(provider.and_then(|provider| provider.endpoint.as_ref()));
    let id = id.unwrap_or_default();
    let check = check::check(&net, &id, endpoint, &key).await;
    app.checks.note_key(&report, &id, endpoint, &key, &check);
    Ok(check)
}

/// Where Fermi would send its requests, given this base address.
pub fn address(_: Context, url: String, protocol: Protocol) -> Result<Address> {
    Ok(endpoint::address(&url, protocol))
}

/// The models that a server lists. A local one has no context until that is known for sure.
pub async fn discover_models(
    Context { app, .. }: Context<'_>,
    id: Option<String>,
    endpoint: Endpoint,
    pasted: String,
) -> Result<Vec<EndpointModel>> {
    let (net, report) = (app.net().await?, app.report());
    let provider = id.and_then(|id| report.providers.get(&id));
    let endpoint = endpoint.with_kept_address(provider, &report.redactor);
    let key = key_for(provider, Some(&endpoint), &pasted)?;
    let (key, catalog) = (key.as_deref(), &report.providers.catalog);
    let Some(Provider { id, access: Access::Local, .. }) = provider else {
        return discover(&net, &endpoint, key, catalog).await;
    };
    let server = Server { net: &net, id, endpoint: &endpoint.as_meant(), key, patience: PATIENCE };
    Ok(server.look(catalog).await?.iter().map(LocalModel::for_settings).collect())
}

/// A provider's spare keys, after `change`.
pub async fn spares(
    Context { app, .. }: Context<'_>,
    id: String,
    change: Option<SpareChange>,
) -> Result<Vec<Spare>> {
    let report = app.report();
    let in_use = report.providers.named(&id)?.secret.as_ref().map(Secret::expose);
    let mut spares = Spares::load(&id).await?;
    if let Some(change) = change {
        match change {
            SpareChange::Add { name, pasted } if pasted.expose().trim().is_empty() => {
                spares.add(name.trim(), in_use.ok_or_else(|| error!("error.key_empty"))?)?
            }
            SpareChange::Add { name, pasted } => spares.add(name.trim(), &key::clean(pasted.expose())?)?,
            SpareChange::Remove { name } => spares.remove(&name),
            SpareChange::KeepCurrent => {
                if let Some(key) = in_use {
                    spares.keep(&text!("providers.previous_key").render(app.language()), key);
                }
            }
        }
        spares.save(&id).await?;
    }
    Ok(spares.describe(in_use))
}

/// Puts a spare key in use, and keeps the one that it replaces as a spare.
pub async fn use_spare(context: Context<'_>, id: String, name: String, consent: Consent) -> Result<Outcome> {
    spares(context, id.clone(), Some(SpareChange::KeepCurrent)).await?;
    let change = ProviderChange::SetKey { pasted: Spares::load(&id).await?.get(&name)?.into(), id };
    context.app.change(consent, |draft| change.plan(draft))
}
