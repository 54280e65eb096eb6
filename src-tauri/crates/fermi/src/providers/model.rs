//! A model as one provider offers it.

use serde::Serialize;
use ts_rs::TS;

use crate::catalog::{Catalog, Listing};

/// A model as one provider serves it.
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

impl Catalog {
    /// Whether Fermi lists this model for everyone who connects the provider.
    pub fn lists(&self, provider: &str, key: &str) -> bool {
        let mut listings = self.provider(provider).into_iter().flat_map(|spec| &spec.models);
        listings.any(|listing| self.describe_listing(provider, listing).key == key)
    }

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

    pub(super) fn describe_listing(&self, provider: &str, listing: &Listing) -> Model {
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
