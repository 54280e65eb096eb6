//! A provider that is on offer, and what must be asked about it.

use base::secrets::Secret;
use base::text;
use fermi::providers::endpoint::Endpoint;

use super::Ask;

/// A provider in Fermi's form.
#[derive(Clone, Default)]
pub struct ProviderOffer {
    /// A built-in provider's, or the id that a custom one had in a saved setup.
    pub id: Option<String>,
    /// Of a custom provider or a local server.
    pub endpoint: Option<Endpoint>,
    pub key: Option<Secret>,
    /// It cannot be used without a key.
    pub needs_key: bool,
}

impl ProviderOffer {
    pub fn shown(&self) -> String {
        self.id.clone().unwrap_or_default()
    }

    pub fn asks(&self) -> Vec<Ask> {
        let key = Ask {
            id: "key".into(),
            label: text!("bring.ask_key"),
            default: String::new(),
            required: true,
            hidden: true,
        };
        Some(key).filter(|_| self.needs_key && self.key.is_none()).into_iter().collect()
    }
}
