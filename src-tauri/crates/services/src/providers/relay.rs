//! Working out a relay's protocol and models from its address and key. Nothing here makes a model answer.

use base::address::web_address;
use base::{Error, ErrorKind, Result, Text, bail, error, text};
use fermi::providers::Providers;
use fermi::providers::endpoint::{self, Endpoint, EndpointModel, Protocol};
use fermi::providers::room::{FLOOR, WORKABLE};
use serde::Serialize;
use ts_rs::TS;

use super::check::authenticated;
use super::discover::{self, Listed, is_on_this_computer};
use crate::net::{self, Net};

/// Some relays list hundreds. The provider's form offers the rest.
const MOST_MODELS: usize = 40;

/// As much of a relay's entry as could be found out.
#[derive(Serialize, TS)]
pub struct Relay {
    pub endpoint: Endpoint,
    /// Why the user must complete it.
    pub doubt: Option<Text>,
}

/// What an empty request to a protocol's path shows.
#[derive(PartialEq)]
enum Sign {
    /// It took the key, and complained of the request.
    Speaks,
    RejectsKey,
    Silent,
}

struct Attempt {
    endpoint: Endpoint,
    list: Result<Vec<Listed>>,
    sign: Sign,
}

/// GLM's keys and signed tokens have dots too, but no host ends in so long a name as they do.
fn may_be_a_key(typed: &str) -> bool {
    let ending = typed.rsplit_once('.').map(|(_, ending)| ending);
    !typed.contains(':') && ending.is_none_or(|ending| ending.len() >= 16 && !typed.contains('/'))
}

/// The ways in which `typed` may be meant, likeliest first.
fn readings(typed: &str) -> Result<Vec<Endpoint>> {
    let typed = typed.trim();
    let scheme = if is_on_this_computer(&format!("http://{typed}")) { "http" } else { "https" };
    let whole = if typed.contains("://") { typed.to_owned() } else { format!("{scheme}://{typed}") };
    let url = web_address(&whole).filter(|url| url.query().is_none() && url.fragment().is_none());
    let url = url.filter(|url| url.username().is_empty() && url.password().is_none());
    // A key pasted into the wrong field must not be looked up as a host.
    let url = url.filter(|_| scheme == "http" || !may_be_a_key(typed));
    let url = url.ok_or_else(|| error!("error.relay_address"))?;
    let host = url.host_str().unwrap_or_default();
    let label = url.port().map_or_else(|| host.to_owned(), |port| format!("{host}:{port}"));
    let at = |base: &str, protocol| Endpoint { label: label.clone(), protocol, ..Endpoint::at(base) };

    let base = url.as_str().trim_end_matches('/');
    if let Some(meant) = endpoint::address(base, Protocol::OpenAiChat).suggestion {
        return Ok(vec![at(&meant.base_url, meant.protocol)]);
    }
    let base = ["/models", "/responses"].iter().find_map(|path| base.strip_suffix(path)).unwrap_or(base);
    let root = base.strip_suffix("/v1").unwrap_or(base);
    let mut readings = vec![at(&format!("{root}/v1"), Protocol::OpenAiChat), at(root, Protocol::Anthropic)];
    if ["anthropic", "claude"].iter().any(|word| base.contains(word)) {
        readings.reverse();
    }
    readings.extend((root == base).then(|| at(base, Protocol::OpenAiChat)));
    Ok(readings)
}

/// A model list proves no protocol: relays that speak only Anthropic's serve OpenAI's list too.
async fn attempt(net: &Net, endpoint: Endpoint, key: Option<&str>) -> Attempt {
    let request = net.post(&endpoint::address(&endpoint.base_url, endpoint.protocol).request_url);
    let request = request.header("content-type", "application/json").body("{}");
    let request = authenticated(request, endpoint.protocol, key.or(Some("local")));
    let (list, reply) = tokio::join!(discover::list(net, &endpoint, key), net::send(request));
    let sign = match reply.map(|reply| (reply.status, reply.json.is_object())) {
        Ok((401, _)) => Sign::RejectsKey,
        Ok((400 | 422, _) | (200 | 402 | 429 | 500 | 503, true)) => Sign::Speaks,
        _ => Sign::Silent,
    };
    Attempt { endpoint, list, sign }
}

/// Asks the one host in `typed` what it speaks and serves. Fails if it is not there, or rejects the key.
pub async fn find(net: &Net, typed: &str, key: Option<&str>, providers: &Providers) -> Result<Relay> {
    let attempts = readings(typed)?.into_iter().map(|endpoint| attempt(net, endpoint, key));
    let attempts = futures::future::join_all(attempts).await;
    let speaking = || attempts.iter().filter(|attempt| attempt.sign == Sign::Speaks);
    let listing = attempts.iter().find(|attempt| attempt.list.is_ok());
    let speaks = speaking().find(|attempt| attempt.list.is_ok()).or(speaking().next());
    let failures: Vec<&Error> = attempts.iter().filter_map(|attempt| attempt.list.as_ref().err()).collect();
    let is_list_refused = listing.is_none() && failures.iter().any(|own| own.kind == ErrorKind::Unauthorized);
    let is_rejected = attempts.iter().any(|attempt| attempt.sign == Sign::RejectsKey);
    if speaks.is_none() && (is_rejected || is_list_refused) {
        return Err(if key.is_some() {
            error!("error.relay_rejects_key")
        } else {
            error!("error.relay_needs_key")
        });
    }
    let is_unanswered = |failure: &&Error| ["error.unreachable", "error.timeout"].contains(&failure.code());
    if speaks.or(listing).is_none() && failures.iter().all(is_unanswered) {
        return Err(failures[0].clone());
    }
    let Some(chosen) = speaks.or(listing).or(attempts.first()) else { bail!("error.relay_address") };
    let listed = chosen.list.as_ref().ok().or(listing.and_then(|attempt| attempt.list.as_ref().ok()));
    let models = best_first(listed.map_or(&[], Vec::as_slice), &chosen.endpoint, providers);
    let doubt = match (speaks, models.is_empty()) {
        (Some(_), false) => None,
        (Some(_), true) => Some(text!("relay.no_list")),
        (None, false) => Some(text!("relay.no_protocol")),
        (None, true) => Some(text!(
            "relay.nothing_found",
            cause = failures.first().map_or_else(|| text!("relay.no_list"), |own| own.message.clone())
        )),
    };
    Ok(Relay { endpoint: Endpoint { models, ..chosen.endpoint.clone() }, doubt })
}

/// Fermi starts with the first: one with room, that its own provider would start with, or that Fermi knows.
fn best_first(listed: &[Listed], endpoint: &Endpoint, providers: &Providers) -> Vec<EndpointModel> {
    let catalog = &providers.catalog;
    let built_in = providers.all.iter().filter(|provider| provider.endpoint.is_none());
    let recommended: Vec<&str> = built_in
        .filter_map(|provider| Some(catalog.model(&provider.recommended()?.id)?.id.as_str()))
        .collect();
    let mut models: Vec<_> = listed.iter().map(|listed| listed.for_settings(endpoint, catalog)).collect();
    models.sort_by_cached_key(|model| {
        let spec = catalog.model(&model.id);
        let is_recommended = spec.is_some_and(|spec| recommended.contains(&spec.id.as_str()));
        let context = model.context_length;
        (context < Some(FLOOR), context < Some(WORKABLE), !is_recommended, spec.is_none())
    });
    models.truncate(MOST_MODELS);
    models
}
