//! Bringing in a provider from another tool.

use std::collections::HashMap;

use base::secrets::Secret;
use base::spelling::free_name;
use base::{Result, bail, error, text};
use fermi::models::{Source, entry_for};
use fermi::providers::endpoint::{Endpoint, EndpointModel};
use fermi::providers::{AUTH_TOKEN, Access, Model, Provider, key};
use fermi::variables::Origin;
use fermi::{Layer, Report};
use imports::item::{ProviderOffer, Roles};

use super::connected;
use super::endpoint::{add_endpoint, save_endpoint};
use super::keys::{add_entry, store_key};
use crate::clashes::Presence;
use crate::{Draft, own_models, selection};

/// Whether Fermi has it, with at least its models, or has something else under its id.
pub(crate) fn presence(report: &Report, offer: &ProviderOffer) -> Presence {
    let id = offer.id.as_str();
    let entry = &report.settings.global().value["providers"][id];
    let own = report.providers.get(id);
    let other = || {
        let endpoint = own.and_then(|own| own.endpoint.clone());
        let there = ProviderOffer {
            id: id.to_owned(),
            endpoint: endpoint.or_else(|| entry.get("base_url").map(|_| Endpoint::read(entry))),
            key: own.and_then(|own| own.secret.clone()),
            ..ProviderOffer::default()
        };
        Presence::Other(there.shown())
    };
    let Some(own) = own else { return if entry.is_null() { Presence::New } else { other() } };
    let has_other_key = offer.key.is_some() && offer.key != own.secret;
    match (&offer.endpoint, &own.endpoint) {
        (None, None) => {
            let is_stored = own.key.as_ref().is_some_and(|key| key.origin == Origin::EnvFile);
            if has_other_key && (own.is_usable() || is_stored) {
                other()
            } else if own.is_usable() && offer.more_models.iter().all(|model| lists(own, model)) {
                Presence::Same
            } else {
                Presence::New
            }
        }
        _ if !own.listed && entry.is_null() => Presence::New,
        (Some(offered), Some(there)) if own.listed && covers(there, offered) => match own.has_credential {
            true if has_other_key => other(),
            true => Presence::Same,
            false => Presence::New,
        },
        _ => other(),
    }
}

/// Connects it, and leaves Fermi with the model that it had, or else with this provider's.
pub(crate) fn bring(
    draft: &mut Draft,
    offer: &ProviderOffer,
    answers: &HashMap<String, Secret>,
    replace: bool,
) -> Result<()> {
    let report = draft.report.clone();
    let path = &report.settings.global().path;
    draft.json(path)?;
    let id = offer.id.as_str();
    match presence(&report, offer) {
        Presence::Same => return Ok(()),
        Presence::Other(_) if !replace => bail!("error.name_taken", name = id),
        _ => {}
    }
    let own = report.providers.get(id);
    let there = own.filter(|own| own.listed).and_then(|own| own.endpoint.as_ref());
    let differs_only_in_key =
        there.zip(offer.endpoint.as_ref()).is_some_and(|(there, offered)| covers(there, offered));
    let offer = offer.answered(answers)?;
    let key = offer.key.as_ref().map(|key| key::clean(key.expose())).transpose()?;
    // Nothing of an entry of another kind may stay, or one's key would go to the other's address.
    let is_same_kind = |own: &Provider| match offer.endpoint {
        Some(_) => own.endpoint.is_some() && own.listed,
        None => own.endpoint.is_none(),
    };
    if !own.is_some_and(is_same_kind) {
        draft.remove_json(path, &["providers", id])?;
    }
    draft.in_project(None, |draft| match &offer.endpoint {
        Some(_) if differs_only_in_key => {
            own.zip(key.as_deref()).map_or(Ok(()), |(own, key)| keep_key(draft, own, key))
        }
        Some(endpoint) => write_endpoint(draft, id, endpoint, key.as_deref()),
        None => write_built_in(draft, id, &offer.more_models, key.as_deref()),
    })?;
    settle_models(draft, id, &offer.roles)
}

fn lists(provider: &Provider, model: &EndpointModel) -> bool {
    provider.models.iter().any(|own| own.id == model.id)
}

/// A size that the offer leaves open may be any.
fn covers(there: &Endpoint, offered: &Endpoint) -> bool {
    let (there, offered) = (there.as_meant(), offered.as_meant());
    let is_like = |own: &EndpointModel, model: &EndpointModel| {
        own.id == model.id.trim()
            && model.context_length.is_none_or(|size| own.context_length == Some(size))
            && model.max_output_tokens.is_none_or(|size| own.max_output_tokens == Some(size))
            && (own.multimodal || !model.multimodal)
            && (own.web_search || !model.web_search)
            && (!own.thinking_levels.is_empty() || model.thinking_levels.is_empty())
    };
    there.base_url == offered.base_url
        && there.protocol == offered.protocol
        && offered.models.iter().all(|model| there.models.iter().any(|own| is_like(own, model)))
}

/// Fermi would send what that variable holds to other providers too, so a key never goes there.
fn keep_key(draft: &mut Draft, provider: &Provider, key: &str) -> Result<()> {
    let variable = provider.variable.clone().filter(|name| name != AUTH_TOKEN);
    store_key(draft, &Provider { variable, ..provider.clone() }, key)
}

fn write_built_in(draft: &mut Draft, id: &str, models: &[EndpointModel], key: Option<&str>) -> Result<()> {
    let report = draft.report.clone();
    let provider = report.providers.named(id)?;
    match (key, &provider.variable) {
        (Some(key), _) => keep_key(draft, provider, key)?,
        (None, Some(variable)) if !provider.listed && !provider.managed => add_entry(draft, id, variable)?,
        (None, _) => {}
    }
    for model in models {
        let now = draft.resolve();
        let provider = now.providers.named(id)?;
        if !lists(provider, model) {
            let described = now.providers.catalog.describe(id, &model.id);
            let model = Model { context: model.context_length, images: model.multimodal, ..described };
            own_models::add(draft, &now, provider, &model)?;
        }
    }
    Ok(())
}

fn write_endpoint(draft: &mut Draft, id: &str, offered: &Endpoint, key: Option<&str>) -> Result<()> {
    let report = draft.report.clone();
    let mut now = offered.checked()?;
    let is_taken = |label: &str| !label.is_empty() && report.providers.check_name(label, Some(id)).is_err();
    let wanted = now.label.clone();
    now.label = free_name(&wanted, ' ', is_taken);
    if now.label != wanted {
        draft.notes.push(text!("relay.added_as", name = wanted, now = now.label));
    }
    let there = report.providers.get(id).filter(|own| own.listed);
    let Some((own, was)) = there.and_then(|own| Some((own, own.endpoint.as_ref()?))) else {
        add_endpoint(draft, id, &now)?;
        let new = Provider { id: id.to_owned(), access: Access::Custom, ..Provider::default() };
        return key.map_or(Ok(()), |key| keep_key(draft, &new, key));
    };
    match key {
        Some(key) => keep_key(draft, own, key)?,
        // The user's key was meant for the old address.
        None if was.as_meant().base_url != now.base_url => {
            draft.remove_json(&report.settings.global().path, &["providers", id, "api_key"])?
        }
        None => {}
    }
    if now.label.is_empty() {
        now.label.clone_from(&was.label);
    }
    save_endpoint(draft, id, was, &now)
}

/// Gives the source's models the places that the user has left empty.
fn settle_models(draft: &mut Draft, id: &str, roles: &Roles) -> Result<()> {
    let (before, after) = (draft.report.clone(), draft.resolve());
    let provider = after.providers.get(id).filter(|provider| provider.is_usable());
    let provider = provider.ok_or_else(|| error!("error.provider_not_usable", name = id))?;
    let model = |key: &String| provider.models.iter().find(|model| model.key == *key);
    let global = before.settings.global();

    for (tier, model) in roles.tiers.iter().filter_map(|(tier, key)| Some((*tier, model(key)?))) {
        if global.value["model_tiers"][tier].is_null() {
            draft.set_json(&global.path, &["model_tiers", tier], entry_for(model, None))?;
        }
    }
    let is_named = !global.value["default_model"].is_null();
    let has_own = is_named || before.in_use.model.is_some() || after.in_use.model_source != Source::Default;
    match roles.start.as_ref().and_then(model).filter(|_| !has_own) {
        Some(start) => selection::choose(draft, Layer::Global, start),
        // The provider of the model that the user named may be the next to come.
        None if is_named && before.in_use.model.is_none() && after.in_use.model.is_some() => Ok(()),
        None => connected(draft, id).map(drop),
    }
}
