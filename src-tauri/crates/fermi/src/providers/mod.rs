//! Providers: which Fermi lists, which have a credential, and their models.

pub mod directory;
pub mod endpoint;
pub mod key;
mod model;
mod naming;
pub mod order;
mod own_models;
mod problems;
mod provider;
pub mod room;
pub mod sign_in;
mod stray_keys;
mod today;

use std::sync::Arc;

use base::secrets::Secret;
use base::{Result, error};
use files::jsonc::{entries, truthy};

use crate::Snapshot;
use crate::catalog::{Catalog, ProviderSpec};
use crate::problem::Problems;
use crate::settings::Settings;
use crate::variables::Variables;
use endpoint::Endpoint;
pub use model::Model;
pub use problems::entry_fault;
pub use provider::{Access, Provider};
use sign_in::Logins;
pub use today::Today;

/// Fermi sends this variable to every provider that speaks Anthropic's format.
pub const AUTH_TOKEN: &str = "ANTHROPIC_AUTH_TOKEN";

/// Every provider, connected or not.
pub struct Providers {
    pub catalog: Arc<Catalog>,
    pub all: Vec<Provider>,
    pub logins: Logins,
    /// Fermi skips its wizard.
    pub any_configured: bool,
    /// Of `all`, those that Fermi lists, in its order.
    order: Vec<usize>,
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
            .filter(|&index| all[index].listed && !all[index].managed && !all[index].has_own_models);
        let mut order: Vec<usize> = keyed
            .chain((0..all.len()).filter(|&index| all[index].managed && all[index].has_credential))
            .collect();
        for (id, entry) in entries(written).filter(|(_, entry)| !truthy(&entry["api_key_env"])) {
            if let Some(index) = index_of(&all, id).filter(|&index| all[index].has_own_models) {
                order.extend(Some(index).filter(|index| !order.contains(index)));
                continue;
            }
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
        let mut providers = Self { catalog, all, logins, any_configured, order };
        providers.take_lists(&snapshot.lists);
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

    /// As `get`, but an unknown id is an error for the user.
    pub fn named(&self, id: &str) -> Result<&Provider> {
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

    /// The key or the access token that Fermi would send to it.
    pub fn credential<'a>(&'a self, provider: &'a Provider) -> Option<&'a str> {
        let token = || self.logins.token(sign_in::Service::of(&provider.id)?);
        provider.secret.as_ref().map(Secret::expose).or_else(token)
    }

    /// In Fermi's order, which decides its fallback.
    pub fn listed(&self) -> impl Iterator<Item = &Provider> {
        self.order.iter().map(|&index| &self.all[index])
    }

    /// Finds `provider:key` among the providers that Fermi lists.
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
