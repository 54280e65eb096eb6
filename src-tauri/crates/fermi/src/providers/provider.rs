//! One provider, as its entry and the variables describe it.

use std::sync::Arc;

use base::secrets::{self, Secret};
use files::jsonc::{plain, truthy};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::endpoint::{Endpoint, EndpointModel, Protocol, is_reserved};
use super::model::Model;
use super::sign_in::{Logins, Service};
use super::{Today, directory, stray_keys};
use crate::catalog::{Catalog, Credential, ProviderSpec};
use crate::variables::{Variable, Variables};

/// How the user connects a provider.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Access {
    #[default]
    Key,
    SignIn,
    Local,
    Custom,
}

/// A provider as the user's files and variables leave it.
#[derive(Clone, Default, Serialize, TS)]
pub struct Provider {
    pub id: String,
    pub name: String,
    pub brand: String,
    pub access: Access,
    /// Fermi lists its models, whether or not it can use them.
    pub listed: bool,
    pub has_credential: bool,
    /// The variable that holds, or would hold, its key.
    pub variable: Option<String>,
    pub key: Option<Variable>,
    /// Keys that the user already has, and that Fermi does not use for it yet.
    pub offers: Vec<Variable>,
    pub keys_page: Option<String>,
    pub endpoint: Option<Endpoint>,
    #[serde(skip)]
    pub models: Vec<Model>,
    #[serde(skip)]
    pub secret: Option<Secret>,
    /// A key that stands where the name of its variable belongs.
    #[serde(skip)]
    pub misplaced_key: Option<Secret>,
    /// Its variable alone switches it on, with no entry in the settings.
    #[serde(skip)]
    pub managed: bool,
    /// It is built in, and its entry lists models of its own.
    #[serde(skip)]
    pub has_own_models: bool,
    /// What its service last said to this account.
    #[serde(skip)]
    pub today: Option<Arc<Today>>,
}

impl Provider {
    pub fn is_usable(&self) -> bool {
        self.listed && self.has_credential && !self.models.is_empty()
    }

    /// Fermi talks to it through Anthropic's library.
    pub fn speaks_anthropic(&self) -> bool {
        const BUILT_IN: [&str; 5] = ["anthropic", "kimi", "minimax", "deepseek", "xiaomi"];
        match &self.endpoint {
            Some(endpoint) if !is_reserved(&self.id, Catalog::built_in()) => {
                endpoint.protocol == Protocol::Anthropic
            }
            _ => self.id.to_lowercase().split('-').next().is_some_and(|family| BUILT_IN.contains(&family)),
        }
    }

    /// The best on its service's list, which Fermi may not list yet, or else the offline fallback.
    pub fn recommended(&self) -> Option<&Model> {
        if let Some(best) = self.answered().and_then(|today| today.choices.first()) {
            return Some(best);
        }
        let key = directory::about(&self.id).map(|facts| facts.recommended);
        self.models.iter().find(|model| Some(model.key.as_str()) == key).or(self.models.first())
    }

    fn takes_key_from(&mut self, variable: &str, variables: &Variables) {
        self.variable = Some(variable.to_owned());
        self.key = variables.describe(variable);
        self.secret = variables.value(variable).map(Secret::from);
        self.has_credential = self.secret.is_some();
    }

    pub(super) fn built_in(
        spec: &ProviderSpec,
        entry: &Value,
        catalog: &Catalog,
        variables: &Variables,
        logins: &Logins,
    ) -> Self {
        let facts = directory::about(&spec.id);
        let mut provider = Self {
            id: spec.id.clone(),
            name: spec.name.clone(),
            brand: facts.map_or(spec.name.as_str(), |facts| facts.brand).to_owned(),
            keys_page: facts.map(|facts| facts.keys_page.to_owned()),
            models: spec.models.iter().map(|listing| catalog.describe_listing(&spec.id, listing)).collect(),
            ..Self::default()
        };
        let named = Some(plain(&entry["api_key_env"])).filter(|_| truthy(&entry["api_key_env"]));
        let own_key = spec.key_of_own_models(entry);
        let named = named.as_deref().or(own_key).map(|named| secrets::reference(named).unwrap_or(named));
        let mut offered: &[String] = &[];
        match &spec.credential {
            Credential::Env { env_var } => {
                provider.listed = named.is_some();
                provider.takes_key_from(named.unwrap_or(env_var), variables);
                offered = std::slice::from_ref(env_var);
            }
            Credential::Managed { internal_env_var, external_env_vars } => {
                provider.takes_key_from(internal_env_var, variables);
                (provider.managed, provider.listed) = (true, provider.has_credential);
                offered = external_env_vars;
            }
            Credential::Oauth { env_var } => {
                (provider.access, provider.listed) = (Access::SignIn, named.is_some());
                match named.filter(|named| named != env_var && *named != spec.sign_in_marker()) {
                    Some(variable) => provider.takes_key_from(variable, variables),
                    None => {
                        provider.has_credential =
                            Service::of(&spec.id).is_some_and(|service| logins.token(service).is_some())
                    }
                }
            }
            Credential::Local {} => {
                provider.access = Access::Local;
                provider.endpoint = Some(Endpoint::at(spec.default_base_url.as_deref().unwrap_or_default()));
            }
        }
        if own_key.is_some() {
            provider.take_own_models(entry, catalog);
        }
        let is_set = |name: &str| variables.get(name).is_some();
        if let Some(key) =
            named.filter(|named| own_key.is_none() && !is_set(named) && stray_keys::is_key_not_name(named))
        {
            provider.misplaced_key = Some(key.into());
            if !provider.managed {
                provider.variable = provider.variable.and(Some(offered.first().cloned().unwrap_or_default()));
            }
        }
        if !provider.is_usable() {
            provider.offers = offered.iter().filter_map(|name| variables.describe(name)).collect();
        }
        provider
    }

    pub(super) fn served_at(
        mut self,
        endpoint: Endpoint,
        entry: &Value,
        catalog: &Catalog,
        variables: &Variables,
    ) -> Self {
        let describe = |model: &EndpointModel| Model {
            label: model.id.clone(),
            context: model.context_length.or(catalog.model(&model.id).map(|spec| spec.context_length)),
            images: model.multimodal,
            ..catalog.describe(&self.id, &model.id)
        };
        self.models = endpoint.models.iter().map(describe).collect();
        if self.access != Access::Local {
            self.name = if endpoint.label.is_empty() { self.id.clone() } else { endpoint.label.clone() };
            self = Self {
                id: self.id,
                brand: self.name.clone(),
                name: self.name,
                models: self.models,
                access: Access::Custom,
                ..Self::default()
            };
        }
        (self.listed, self.endpoint) = (true, Some(endpoint));
        match entry["api_key"].as_str().map(|key| (key, secrets::reference(key))) {
            Some((_, Some(variable))) => self.takes_key_from(variable, variables),
            Some((key, None)) => {
                (self.has_credential, self.secret) = (!key.trim().is_empty(), Some(key.into()))
            }
            None => self.has_credential = entry["api_key"].is_null(),
        }
        self
    }
}
