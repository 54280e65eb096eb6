//! Providers: which Fermi lists, which have a credential, and their models.

pub mod catalog;
pub mod change;
pub mod check;
pub mod directory;
pub mod endpoint;
pub mod key;
mod problems;
pub mod removal;
pub mod spare;
mod stray_keys;

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::env::{Variable, Variables};
use crate::files::jsonc::{entries, plain, truthy};
use crate::problem::Problems;
use crate::secrets::Secret;
use crate::settings::Settings;
use crate::sign_in::{Logins, Service};
use crate::{Snapshot, secrets};
use catalog::{Catalog, Credential, Listing, ProviderSpec};
use endpoint::Endpoint;
pub use problems::entry_fault;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Access {
    #[default]
    Key,
    SignIn,
    Local,
    Custom,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Model {
    /// `provider:key`.
    pub name: String,
    pub provider: String,
    pub key: String,
    /// What the provider's API calls it.
    pub id: String,
    pub label: String,
    pub context: Option<u64>,
    pub images: bool,
    /// Lowest first.
    pub levels: Vec<String>,
    #[serde(skip)]
    pub aliases: Vec<String>,
}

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
}

pub struct Providers {
    pub catalog: Arc<Catalog>,
    pub all: Vec<Provider>,
    pub logins: Logins,
    /// Fermi skips its wizard.
    pub any_configured: bool,
    /// Of `all`, those that Fermi lists, in its order.
    order: Vec<usize>,
}

impl Catalog {
    /// Any model id of a provider, described as far as the catalogue knows it.
    pub fn describe(&self, provider: &str, id: &str) -> Model {
        let spec = self.model(id);
        Model {
            name: format!("{provider}:{id}"),
            provider: provider.to_owned(),
            key: id.to_owned(),
            id: id.to_owned(),
            label: spec.map_or(id, |spec| &spec.display_name).to_owned(),
            context: spec.map(|spec| spec.context_length),
            images: spec.is_some_and(|spec| spec.multimodal),
            levels: spec.map(|spec| spec.thinking_levels.clone()).unwrap_or_default(),
            aliases: Vec::new(),
        }
    }

    fn describe_listing(&self, provider: &str, listing: &Listing) -> Model {
        let model =
            self.describe(provider, listing.id.as_ref().or(listing.spec.as_ref()).map_or("", String::as_str));
        let spec = listing.spec.as_ref().and_then(|spec| self.model(spec));
        let key = listing.key.clone().unwrap_or(model.key);
        Model {
            name: format!("{provider}:{key}"),
            key,
            label: listing
                .label
                .clone()
                .or(spec.map(|spec| spec.display_name.clone()))
                .unwrap_or(model.label),
            context: listing.config["context_length"].as_u64().or(model.context),
            aliases: listing.aliases.clone(),
            ..model
        }
    }
}

impl Provider {
    pub fn is_usable(&self) -> bool {
        self.listed && self.has_credential && !self.models.is_empty()
    }

    /// Fermi talks to it through Anthropic's library.
    pub fn speaks_anthropic(&self) -> bool {
        const BUILT_IN: [&str; 5] = ["anthropic", "kimi", "minimax", "deepseek", "xiaomi"];
        let family = self.id.split('-').next().unwrap_or_default();
        match &self.endpoint {
            Some(endpoint) => endpoint.protocol == "anthropic" || BUILT_IN.contains(&self.id.as_str()),
            None => BUILT_IN.contains(&family),
        }
    }

    pub fn recommended(&self) -> Option<&Model> {
        let key = directory::about(&self.id).map(|facts| facts.recommended);
        self.models.iter().find(|model| Some(model.key.as_str()) == key).or(self.models.first())
    }

    fn takes_key_from(&mut self, variable: &str, variables: &Variables) {
        self.variable = Some(variable.to_owned());
        self.key = variables.describe(variable);
        self.secret = variables.value(variable).map(Secret::from);
        self.has_credential = self.secret.is_some();
    }

    fn built_in(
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
        let named = named.as_deref().map(|named| secrets::reference(named).unwrap_or(named));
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
                match named.filter(|named| named != env_var && *named != format!("oauth:{}", spec.id)) {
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
        let is_set = |name: &str| variables.get(name).is_some();
        if let Some(key) = named.filter(|named| !is_set(named) && stray_keys::is_key_not_name(named)) {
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

    fn served_at(
        mut self,
        endpoint: Endpoint,
        entry: &Value,
        catalog: &Catalog,
        variables: &Variables,
    ) -> Self {
        let describe = |model: &endpoint::EndpointModel| Model {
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

impl Providers {
    pub fn load(
        snapshot: &Snapshot,
        settings: &Settings,
        variables: &Variables,
        problems: &mut Problems,
    ) -> Self {
        let catalog = Catalog::load(snapshot, problems);
        let logins = Logins::load(snapshot, problems);
        let written = &settings.global().value["providers"];
        let built_in =
            |spec: &ProviderSpec| Provider::built_in(spec, &written[&spec.id], &catalog, variables, &logins);
        let mut all: Vec<Provider> = catalog.providers.iter().map(built_in).collect();
        let index_of = |all: &[Provider], id: &str| all.iter().position(|provider| provider.id == id);

        let keyed = entries(written)
            .filter_map(|(id, _)| index_of(&all, id))
            .filter(|&index| all[index].listed && !all[index].managed);
        let mut order: Vec<usize> =
            keyed.chain((0..all.len()).filter(|&index| all[index].listed && all[index].managed)).collect();
        for (id, entry) in entries(written).filter(|(_, entry)| !truthy(&entry["api_key_env"])) {
            let endpoint = Endpoint::read(entry);
            if !endpoint.base_url.is_empty() && !endpoint.models.is_empty() {
                let index = index_of(&all, id).unwrap_or_else(|| {
                    all.push(Provider { id: id.clone(), ..Provider::default() });
                    all.len() - 1
                });
                all[index] = all[index].clone().served_at(endpoint, entry, &catalog, variables);
                order.retain(|&listed| listed != index);
                order.push(index);
            }
        }
        let any_configured = !order.is_empty()
            || entries(written).any(|(_, entry)| entry.is_null() || truthy(&entry["api_key_env"]));
        let providers = Self { catalog, all, logins, any_configured, order };
        problems::check(&providers, settings.global(), problems);
        problems::check_auth_token(&providers, snapshot, variables, problems);
        for (layer, file) in &settings.files {
            stray_keys::check(&providers, *layer, file, problems);
        }
        providers
    }

    pub fn get(&self, id: &str) -> Option<&Provider> {
        self.all.iter().find(|provider| provider.id == id)
    }

    pub fn named(&self, id: &str) -> crate::Result<&Provider> {
        self.get(id).ok_or_else(|| {
            let ids = self
                .all
                .iter()
                .filter(|provider| provider.access != Access::SignIn)
                .map(|provider| provider.id.as_str());
            // What was typed may be the key itself, so it is not repeated.
            error!("error.unknown_provider", known = ids.collect::<Vec<_>>().join(", "))
        })
    }

    /// In Fermi's order, which decides its fallback.
    pub fn listed(&self) -> impl Iterator<Item = &Provider> {
        self.order.iter().map(|&index| &self.all[index])
    }

    pub fn listed_model(&self, name: &str) -> Option<(&Provider, &Model)> {
        let provider = self.get(name.split_once(':')?.0).filter(|provider| provider.listed)?;
        Some((provider, provider.models.iter().find(|model| model.name == name)?))
    }

    /// A model as a saved selection or a tier names it: by key, id or alias, listed or not, if there is a credential.
    pub fn reachable_model(&self, provider: &str, key: &str) -> Option<Model> {
        let provider = self
            .get(provider)
            .filter(|provider| provider.has_credential || !provider.offers.is_empty() && !provider.managed)?;
        let by_key = provider.models.iter().find(|model| model.key == key);
        let known = by_key.or_else(|| {
            provider
                .models
                .iter()
                .find(|model| model.id == key || model.aliases.iter().any(|alias| alias == key))
        });
        (!key.is_empty()).then(|| known.cloned().unwrap_or_else(|| self.catalog.describe(&provider.id, key)))
    }

    pub fn label_of<'a>(&'a self, name: &'a str) -> &'a str {
        let provider = name.split_once(':').and_then(|(id, _)| self.get(id));
        provider
            .and_then(|provider| provider.models.iter().find(|model| model.name == name))
            .map_or(name, |model| &model.label)
    }
}
