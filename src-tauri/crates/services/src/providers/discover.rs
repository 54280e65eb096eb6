//! Asking a server which models it has.

use base::{Result, address, bail, error};
use fermi::catalog::Catalog;
use fermi::providers::endpoint::{Endpoint, EndpointModel, Protocol, fitting_output};
use serde_json::Value;

use super::check;
use crate::net::{self, Net};

/// For a server that does not say. Too small only wastes room; too large makes requests fail.
const CAUTIOUS_CONTEXT: u64 = 32_768;

/// The request for a server's model list, authenticated as Fermi's real calls are.
pub(crate) fn list_request(net: &Net, endpoint: &Endpoint, key: Option<&str>) -> reqwest::RequestBuilder {
    let base = endpoint.base_url.trim().trim_end_matches('/');
    let is_anthropic = endpoint.protocol == Protocol::Anthropic;
    let request = net.get(&format!("{base}{}/models", if is_anthropic { "/v1" } else { "" }));
    check::authenticated(request, is_anthropic, key)
}

/// Asks an endpoint which models it serves.
pub async fn discover(
    net: &Net,
    endpoint: &Endpoint,
    key: Option<&str>,
    catalog: &Catalog,
) -> Result<Vec<EndpointModel>> {
    if !address::is_web_address(endpoint.base_url.trim()) {
        bail!("error.bad_url");
    }
    let reply = net::send(list_request(net, endpoint, key.or(Some("local")))).await?.success()?;
    let describe = |listed: &Value| {
        let id = listed["id"].as_str().filter(|id| !id.to_lowercase().contains("embed"))?;
        let spec = catalog.model(id);
        let told = ["context_length", "max_model_len", "context_window"]
            .iter()
            .find_map(|field| listed[field].as_u64());
        let context = told.or(spec.map(|spec| spec.context_length)).unwrap_or(CAUTIOUS_CONTEXT);
        Some(EndpointModel {
            id: id.to_owned(),
            context_length: Some(context),
            max_output_tokens: Some(fitting_output(context)),
            multimodal: spec.is_some_and(|spec| spec.multimodal),
            ..EndpointModel::default()
        })
    };
    // Ollama sends null for a list with nothing in it.
    let listed = reply.get("data").ok_or_else(|| error!("error.bad_reply"))?;
    Ok(listed.as_array().into_iter().flatten().filter_map(describe).collect())
}
