//! A provider that is on offer, and what must be asked about it.

use std::collections::HashMap;

use base::secrets::{Redactor, Secret, hidden};
use base::{Result, Text, error, text};
use fermi::Report;
use fermi::catalog::{Catalog, Credential};
use fermi::providers::endpoint::{Endpoint, EndpointModel, FERMI_CONTEXT, address};
use fermi::providers::{AUTH_TOKEN, Provider, key};

use super::Ask;

const KEY: &str = "key";
const MODEL: &str = "model";
/// The least that any Claude model has.
const CLAUDE_CONTEXT: u64 = 200_000;
/// A local server gives a model far less than it could take, and cuts off the rest in silence.
const LOCAL_CONTEXT: u64 = 32_768;

/// A provider in Fermi's form.
#[derive(Clone, Default)]
pub struct ProviderOffer {
    /// A built-in provider's, or the id that a custom one is to have.
    pub id: String,
    /// Of a custom provider or a local server. A model with no context length is asked about.
    pub endpoint: Option<Endpoint>,
    pub key: Option<Secret>,
    /// It cannot be used without a key.
    pub needs_key: bool,
    /// Models that a built-in provider is to list besides its own.
    pub more_models: Vec<EndpointModel>,
    /// What the source uses it for.
    pub roles: Roles,
}

/// The models that Fermi is to use where the user has chosen none, by their keys.
#[derive(Clone, Default)]
pub struct Roles {
    pub start: Option<String>,
    /// `high`, `medium` or `low`, and its model.
    pub tiers: Vec<(&'static str, String)>,
}

impl ProviderOffer {
    pub fn models(&self) -> &[EndpointModel] {
        self.endpoint.as_ref().map_or(&self.more_models, |endpoint| &endpoint.models)
    }

    /// A context length that the model is unlikely to fall short of.
    pub(crate) fn assumed_context(&self, model: &str) -> u64 {
        let catalog = Catalog::built_in();
        let spec = catalog.provider(&self.id);
        match catalog.model(model) {
            _ if spec.is_some_and(|spec| matches!(spec.credential, Credential::Local {})) => LOCAL_CONTEXT,
            Some(known) => known.context_length,
            None if model.contains("claude-") => CLAUDE_CONTEXT,
            None => FERMI_CONTEXT,
        }
    }

    /// The warning that Fermi would send it another provider's key along with its own.
    pub(crate) fn token_leak(&self, report: &Report) -> Option<Text> {
        let token = report.variables.trusted(AUTH_TOKEN)?;
        let (id, endpoint) = (self.id.clone(), self.endpoint.clone());
        let gets_it = Provider { id, endpoint, ..Provider::default() }.speaks_anthropic();
        let is_its_own = self.key.as_ref().is_some_and(|key| key.expose() == token);
        (gets_it && !is_its_own).then(|| text!("relay.gets_token", name = AUTH_TOKEN))
    }

    pub fn asks(&self) -> Vec<Ask> {
        let ask = |id: &str, label: Text, default: String| Ask {
            id: id.to_owned(),
            label,
            default,
            required: true,
            hidden: id == KEY,
        };
        let mut asks = Vec::new();
        if self.needs_key && self.key.is_none() {
            asks.push(ask(KEY, text!("bring.ask_key"), String::new()));
        }
        if self.endpoint.is_some() && self.models().is_empty() {
            asks.push(ask(MODEL, text!("relay.ask_model"), String::new()));
        }
        for model in self.models().iter().filter(|model| model.context_length.is_none()) {
            let label = text!("relay.ask_context", model = model.id);
            asks.push(ask(&context_ask(&model.id), label, self.assumed_context(&model.id).to_string()));
        }
        asks
    }

    /// With nothing left to ask.
    pub fn answered(&self, answers: &HashMap<String, Secret>) -> Result<Self> {
        let answer = |id: &str| answers.get(id).map(|own| own.expose().trim()).filter(|own| !own.is_empty());
        let mut offer = self.clone();
        if self.needs_key && self.key.is_none() {
            offer.key = Some(key::clean(answer(KEY).unwrap_or_default())?.into());
        }
        if let Some(endpoint) = offer.endpoint.as_mut().filter(|endpoint| endpoint.models.is_empty()) {
            let id = answer(MODEL).ok_or_else(|| error!("error.no_models"))?;
            let unknown = EndpointModel { id: id.to_owned(), ..EndpointModel::default() };
            endpoint.models.push(unknown);
        }
        let models = offer.endpoint.as_mut().map_or(&mut offer.more_models, |endpoint| &mut endpoint.models);
        for model in models.iter_mut().filter(|model| model.context_length.is_none()) {
            model.context_length = Some(match answer(&context_ask(&model.id)) {
                Some(typed) => tokens(typed).ok_or_else(|| error!("relay.bad_context", model = model.id))?,
                None => self.assumed_context(&model.id),
            });
        }
        Ok(offer)
    }

    /// A few lines for comparing it with another, in no language and without secrets.
    pub fn shown(&self) -> String {
        let mut lines = vec![match &self.endpoint {
            Some(endpoint) => address(&endpoint.base_url, endpoint.protocol).request_url,
            None => self.id.clone(),
        }];
        for model in self.models() {
            let context = model.context_length.unwrap_or_else(|| self.assumed_context(&model.id));
            let details = [
                Some(format!("{} · {context}", model.id)),
                model.max_output_tokens.map(|tokens| format!("max_output_tokens {tokens}")),
                model.multimodal.then(|| "multimodal".to_owned()),
                (!model.thinking_levels.is_empty()).then(|| model.thinking_levels.join("/")),
                model.web_search.then(|| "web_search".to_owned()),
            ];
            lines.push(details.into_iter().flatten().collect::<Vec<_>>().join(" · "));
        }
        let key = self.key.as_ref().map(Secret::expose);
        let described = Redactor::default().with(key).text(&lines.join("\n"));
        format!("{described}\n{}", key.map(|key| hidden(key) + "\n").unwrap_or_default())
    }
}

fn context_ask(model: &str) -> String {
    format!("context:{model}")
}

/// A context length as people write it: `200000`, `200,000`, `200K` or `1.5M`.
pub(crate) fn tokens(typed: &str) -> Option<u64> {
    let typed = typed.to_lowercase().replace([',', '_', ' '], "");
    let (digits, unit) = match (typed.strip_suffix('k'), typed.strip_suffix('m')) {
        (Some(digits), _) => (digits, 1e3),
        (_, Some(digits)) => (digits, 1e6),
        _ => (typed.as_str(), 1.0),
    };
    let tokens = digits.parse::<f64>().ok()? * unit;
    (1024.0..=1e8).contains(&tokens).then_some(tokens.round() as u64)
}
