//! Asking a server which models it has.

use std::collections::HashSet;

use base::{Result, address, bail, error};
use fermi::catalog::Catalog;
use fermi::providers::endpoint::{Endpoint, EndpointModel, FERMI_CONTEXT, Protocol};
use serde_json::Value;

use super::check;
use crate::net::{self, Net};

/// For a server on this computer that does not say. Too small only wastes room; too large makes requests fail.
pub(crate) const CAUTIOUS_CONTEXT: u64 = 32_768;

/// A model in a server's list.
#[derive(Clone)]
pub(crate) struct Listed {
    pub id: String,
    pub context: Option<u64>,
}

/// The request for a server's model list, authenticated as Fermi's real calls are.
pub(crate) fn list_request(net: &Net, endpoint: &Endpoint, key: Option<&str>) -> reqwest::RequestBuilder {
    let Endpoint { base_url, protocol, .. } = endpoint.as_meant();
    let version = if protocol == Protocol::Anthropic { "/v1" } else { "" };
    check::authenticated(net.get(&format!("{base_url}{version}/models")), protocol, key)
}

/// Lists do not say what a model is for, so its id must.
pub(crate) fn is_for_chat(id: &str) -> bool {
    const OTHERS: [&str; 8] =
        ["embed", "rerank", "whisper", "tts", "transcribe", "dall-e", "image", "moderation"];
    let id = id.to_lowercase();
    !OTHERS.iter().any(|word| id.contains(word))
}

/// The chat models that an endpoint lists, each once.
pub(crate) async fn list(net: &Net, endpoint: &Endpoint, key: Option<&str>) -> Result<Vec<Listed>> {
    if !address::is_web_address(endpoint.base_url.trim()) {
        bail!("error.bad_url");
    }
    let reply = net::send(list_request(net, endpoint, key.or(Some("local")))).await?.success()?;
    // Ollama's `data` is null when it has no models.
    let entries = Some(&reply).filter(|reply| reply.is_array()).or(reply.get("data"));
    let entries = entries.ok_or_else(|| error!("error.not_a_model_list"))?;
    let mut seen = HashSet::new();
    let read = |entry: &Value| {
        let id = entry["id"].as_str().or(entry.as_str())?.trim();
        let sizes = ["context_length", "max_model_len", "context_window", "max_input_tokens"];
        let context = sizes.iter().find_map(|field| entry[field].as_u64().filter(|&size| size >= 1024));
        (!id.is_empty() && is_for_chat(id) && seen.insert(id.to_owned()))
            .then(|| Listed { id: id.to_owned(), context })
    };
    Ok(entries.as_array().into_iter().flatten().filter_map(read).collect())
}

impl Listed {
    /// With the size that the server gave, or else the catalogue's, or else a likely one for where it runs.
    pub(crate) fn for_settings(&self, endpoint: &Endpoint, catalog: &Catalog) -> EndpointModel {
        let known = EndpointModel::known(&self.id, catalog).unwrap_or_default();
        let likely = if is_on_this_computer(&endpoint.base_url) { CAUTIOUS_CONTEXT } else { FERMI_CONTEXT };
        let context_length = self.context.or(known.context_length).or(Some(likely));
        EndpointModel { id: self.id.clone(), context_length, ..known }
    }
}

pub(crate) fn is_on_this_computer(url: &str) -> bool {
    address::web_address(url.trim()).is_some_and(|url| fermi::proxy::is_this_computer(&url))
}

/// Asks an endpoint which models it serves. Their reply sizes are left to follow their contexts.
pub async fn discover(
    net: &Net,
    endpoint: &Endpoint,
    key: Option<&str>,
    catalog: &Catalog,
) -> Result<Vec<EndpointModel>> {
    Ok(list(net, endpoint, key).await?.iter().map(|listed| listed.for_settings(endpoint, catalog)).collect())
}
