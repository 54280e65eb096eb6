//! An entry that gives a built-in provider models of the user's own, at the provider's usual address.
//!
//! Fermi reads it like a custom provider's, but speaks the built-in provider's protocol. Its models replace the
//! catalogue's, except where the key's variable alone switches the provider on: there they add to them.

use base::secrets;
use files::jsonc::truthy;
use serde_json::Value;

use super::endpoint::Endpoint;
use super::{Model, Provider};
use crate::catalog::{Catalog, Credential, ProviderSpec};

/// An entry needs an address, though Fermi asks GitHub for the real one.
const COPILOT_ADDRESS: &str = "https://api.githubcopilot.com";

impl ProviderSpec {
    /// The `base_url` of such an entry.
    pub fn own_address(&self) -> Option<&str> {
        self.default_base_url.as_deref().or((self.id == "copilot").then_some(COPILOT_ADDRESS))
    }

    /// The `api_key` that stands for the provider's sign-in.
    pub fn sign_in_marker(&self) -> String {
        format!("oauth:{}", self.id)
    }

    /// The `api_key` of `entry`, if it is such an entry. One with another address, or with a key that the provider
    /// would not otherwise have, is a custom provider under a reserved id.
    pub(super) fn key_of_own_models<'a>(&self, entry: &'a Value) -> Option<&'a str> {
        let key = entry["api_key"].as_str().filter(|_| !truthy(&entry["api_key_env"]))?;
        let endpoint = Endpoint::read(entry);
        let is_own_key = match &self.credential {
            Credential::Env { .. } => secrets::reference(key).is_some(),
            Credential::Managed { internal_env_var, .. } => secrets::reference(key) == Some(internal_env_var),
            Credential::Oauth { .. } => key == self.sign_in_marker(),
            Credential::Local {} => false,
        };
        let is_own_address = Some(endpoint.base_url.trim_end_matches('/')) == self.own_address()
            || (self.id == "copilot" && !endpoint.base_url.is_empty());
        (is_own_key && is_own_address && !endpoint.models.is_empty()).then_some(key)
    }
}

impl Provider {
    pub(super) fn take_own_models(&mut self, entry: &Value, catalog: &Catalog) {
        let from_catalogue = std::mem::take(&mut self.models);
        if self.managed && self.has_credential {
            self.models.clone_from(&from_catalogue);
        }
        for own in Endpoint::read(entry).models {
            let usual = from_catalogue.iter().find(|model| model.key == own.id && model.id == own.id);
            let usual = usual.cloned().unwrap_or_else(|| catalog.describe(&self.id, &own.id));
            let model =
                Model { context: own.context_length.or(usual.context), images: own.multimodal, ..usual };
            match self.models.iter_mut().find(|other| other.name == model.name) {
                Some(other) => *other = model,
                None => self.models.push(model),
            }
        }
        (self.listed, self.has_own_models) = (true, true);
    }
}
