//! Providers that the user describes: local servers and custom ones.

use base::secrets::{MARK, Redactor};
use base::{Result, Text, address, bail, error, text};
use files::jsonc::{plain, strings, tidy, truthy};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use super::provider::Provider;
use crate::catalog::Catalog;

pub(crate) const PROTOCOLS: [&str; 2] = ["openai-chat", "anthropic"];
/// What Fermi reserves for a reply when a model does not say.
pub(crate) const FERMI_OUTPUT: u64 = 32_000;
const FERMI_CONTEXT: u64 = 128_000;

/// The wire format of a custom provider.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS)]
pub enum Protocol {
    #[default]
    #[serde(rename = "openai-chat")]
    OpenAiChat,
    #[serde(rename = "anthropic")]
    Anthropic,
}

/// The settings entry of a local server or a custom provider.
#[derive(Clone, Default, Serialize, Deserialize, TS)]
pub struct Endpoint {
    pub label: String,
    pub base_url: String,
    pub protocol: Protocol,
    pub models: Vec<EndpointModel>,
}

/// A model that the user described, in place of the registry.
#[derive(Clone, Default, Serialize, Deserialize, TS)]
pub struct EndpointModel {
    pub id: String,
    pub context_length: Option<u64>,
    pub max_output_tokens: Option<u64>,
    pub multimodal: bool,
    pub thinking_levels: Vec<String>,
    pub web_search: bool,
}

/// An output limit that leaves most of the context for input.
pub fn fitting_output(context: u64) -> u64 {
    (context / 4).min(FERMI_OUTPUT)
}

/// Fermi gives these ids their own wire format, whatever `protocol` says.
pub fn is_reserved(id: &str, catalog: &Catalog) -> bool {
    catalog.provider(id).is_some() || ["openai-chat", "kimi-ai"].contains(&id)
}

/// Why Fermi would refuse to build one of an entry's models.
pub(crate) fn model_fault(entry: &Value) -> Option<Text> {
    let mut models =
        entry["models"].as_array().map_or(vec![entry], |models| models.iter().collect()).into_iter();
    let is_wrong = |model: &Value| {
        (!std::ptr::eq(model, entry) && model["id"].as_str().is_none_or(|id| id.trim().is_empty()))
            || ["context_length", "max_output_tokens"]
                .iter()
                .any(|field| !model[field].is_null() && !model[field].is_number())
    };
    models.any(is_wrong).then(|| text!("fault.provider_model"))
}

impl Endpoint {
    pub fn at(base_url: &str) -> Self {
        Self { base_url: base_url.to_owned(), ..Self::default() }
    }

    pub fn read(entry: &Value) -> Self {
        let read = |model: &Value| EndpointModel {
            id: plain(&model["id"]),
            context_length: model["context_length"].as_u64(),
            max_output_tokens: model["max_output_tokens"].as_u64().filter(|&tokens| tokens > 0),
            multimodal: truthy(&model["multimodal"]),
            thinking_levels: strings(&model["thinking_levels"]),
            web_search: truthy(&model["web_search"]),
        };
        let mut models: Vec<_> = entry["models"].as_array().into_iter().flatten().map(read).collect();
        if models.is_empty() && truthy(&entry["model"]) {
            let context_length = entry["context_length"].as_u64().or(Some(FERMI_CONTEXT));
            models.push(EndpointModel {
                id: plain(&entry["model"]),
                context_length,
                ..EndpointModel::default()
            });
        }
        let protocol = Protocol::deserialize(&entry["protocol"]).unwrap_or_default();
        Self { label: plain(&entry["label"]), base_url: plain(&entry["base_url"]), protocol, models }
    }

    /// As the settings file would hold it.
    pub fn to_entry(&self) -> Value {
        let models: Value = self.models.iter().map(|model| tidy(json!(model))).collect();
        tidy(
            json!({ "label": self.label, "base_url": self.base_url, "protocol": self.protocol, "models": models }),
        )
    }

    /// A form shows an address without any secret in it. Left as it was shown, it stays what is stored.
    pub fn with_kept_address(&self, provider: Option<&Provider>, redactor: &Redactor) -> Self {
        let stored = provider.and_then(|provider| provider.endpoint.as_ref()).map(|stored| &stored.base_url);
        let kept = stored.filter(|stored| redactor.text(stored) == self.base_url);
        Self { base_url: kept.unwrap_or(&self.base_url).clone(), ..self.clone() }
    }

    /// Trimmed, with an output size for each model that leaves room to work in.
    pub fn checked(&self) -> Result<Self> {
        let mut endpoint = Self {
            label: self.label.trim().into(),
            base_url: self.base_url.trim().trim_end_matches('/').into(),
            ..self.clone()
        };
        if !address::is_web_address(&endpoint.base_url) {
            bail!("error.bad_url");
        }
        if endpoint.base_url.contains(MARK) {
            bail!("error.hidden_part");
        }
        if endpoint.models.is_empty() {
            bail!("error.no_models");
        }
        for model in &mut endpoint.models {
            model.id = model.id.trim().to_owned();
            let context = model.context_length.filter(|&context| context >= 1024 && !model.id.is_empty());
            let context = context.ok_or_else(|| error!("error.model_incomplete"))?;
            if fitting_output(context) < FERMI_OUTPUT {
                model.max_output_tokens.get_or_insert(fitting_output(context));
            }
            if model.max_output_tokens.is_some_and(|output| output > context - 512) {
                bail!("error.output_too_large", name = model.id);
            }
        }
        Ok(endpoint)
    }
}

/// What Fermi would make of a base URL.
#[derive(Serialize, TS)]
pub struct Address {
    /// Where Fermi would send its requests.
    pub request_url: String,
    /// What was meant, if a whole endpoint was pasted.
    pub suggestion: Option<Endpoint>,
}

/// Works out where requests would go for a base URL as it was typed.
pub fn address(typed: &str, protocol: Protocol) -> Address {
    let base = typed.trim().trim_end_matches('/');
    let is_anthropic = protocol == Protocol::Anthropic;
    let without_version = |url: &'_ str| -> String {
        let is_version =
            |last: &str| last.strip_prefix('v').is_some_and(|number| number.parse::<u8>().is_ok());
        url.rsplit_once('/').filter(|(_, last)| is_version(last)).map_or(url, |(head, _)| head).to_owned()
    };
    let meant = match (base.strip_suffix("/chat/completions"), base.strip_suffix("/messages")) {
        (Some(base), _) => Some((base.to_owned(), Protocol::OpenAiChat)),
        (_, Some(base)) => Some((without_version(base), Protocol::Anthropic)),
        _ => base
            .strip_suffix("/v1")
            .filter(|_| is_anthropic)
            .map(|base| (base.to_owned(), Protocol::Anthropic)),
    };
    Address {
        request_url: format!("{base}{}", if is_anthropic { "/v1/messages" } else { "/chat/completions" }),
        suggestion: meant.map(|(base, protocol)| Endpoint { protocol, ..Endpoint::at(&base) }),
    }
}
