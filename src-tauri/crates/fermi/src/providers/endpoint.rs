//! Providers that the user describes: local servers and custom ones.

use std::collections::HashSet;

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
/// What Fermi assumes of an entry that names one model and no size.
pub const FERMI_CONTEXT: u64 = 128_000;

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

impl EndpointModel {
    /// What the catalogue says of this id. Fermi has such a model think, whatever its entry says.
    pub fn known(id: &str, catalog: &Catalog) -> Option<Self> {
        let spec = catalog.model(id)?;
        let switch = ["off", "on"].map(String::from);
        Some(Self {
            id: id.to_owned(),
            context_length: Some(spec.context_length),
            multimodal: spec.multimodal,
            thinking_levels: if spec.thinking_levels.is_empty() { Vec::new() } else { switch.into() },
            ..Self::default()
        })
    }
}

/// An output limit that leaves most of the context for input.
pub fn fitting_output(context: u64) -> u64 {
    (context / 4).min(FERMI_OUTPUT)
}

/// Fermi gives these ids, in any letter case, their own wire format, whatever `protocol` says.
pub fn is_reserved(id: &str, catalog: &Catalog) -> bool {
    let id = id.to_lowercase();
    catalog.provider(&id).is_some() || ["openai-chat", "kimi-ai"].contains(&id.as_str())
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

    /// Without the part of the address that Fermi adds by itself, and with the protocol which that part implies.
    pub fn as_meant(&self) -> Self {
        let meant = address(&self.base_url, self.protocol).suggestion;
        let (base_url, protocol) = meant.map_or_else(
            || (self.base_url.trim().trim_end_matches('/').to_owned(), self.protocol),
            |meant| (meant.base_url, meant.protocol),
        );
        Self { base_url, protocol, ..self.clone() }
    }

    /// Where a context changed since `was` and the reply size did not, that size follows if it was
    /// the automatic one, or would now crowd out the conversation.
    pub fn with_replies_refitted(mut self, was: Option<&Self>) -> Self {
        for (index, model) in self.models.iter_mut().enumerate() {
            let earlier = was.map_or(&[][..], |was| &was.models);
            let Some(old) = earlier.iter().find(|old| old.id == model.id).or(earlier.get(index)) else {
                continue;
            };
            let is_automatic = old.max_output_tokens == old.context_length.map(fitting_output);
            let crowds = model.max_output_tokens > model.context_length.map(|context| context / 2);
            if old.context_length != model.context_length
                && old.max_output_tokens == model.max_output_tokens
                && (is_automatic || crowds)
            {
                model.max_output_tokens = None;
            }
        }
        self
    }

    /// Trimmed, with an output size for each model that leaves room to work in.
    pub fn checked(&self) -> Result<Self> {
        let mut endpoint = Self { label: self.label.trim().into(), ..self.as_meant() };
        if !address::is_web_address(&endpoint.base_url) {
            bail!("error.bad_url");
        }
        if endpoint.base_url.contains(MARK) {
            bail!("error.hidden_part");
        }
        if endpoint.models.is_empty() {
            bail!("error.no_models");
        }
        let mut ids = HashSet::new();
        for model in &mut endpoint.models {
            model.id = model.id.trim().to_owned();
            let context = model.context_length.filter(|&context| context >= 1024 && !model.id.is_empty());
            let context = context.ok_or_else(|| error!("error.model_incomplete"))?;
            if !ids.insert(model.id.clone()) {
                bail!("error.model_twice", name = model.id);
            }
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
