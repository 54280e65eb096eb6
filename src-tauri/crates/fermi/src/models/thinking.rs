//! Models that think at one level, whichever is chosen.

use files::jsonc::truthy;

use crate::providers::endpoint::{Endpoint, Protocol, is_reserved};
use crate::providers::{Access, Model, Providers};
use crate::settings::Settings;

/// What Fermi asks of a model for which it cannot pass a level on.
pub const FIXED_LEVEL: &str = "high";

/// Whether Fermi asks `model` to think at [`FIXED_LEVEL`], whatever level it shows.
pub fn always_thinks(settings: &Settings, providers: &Providers, model: &Model) -> bool {
    let entry = &settings.global().value["providers"][&model.provider];
    let endpoint = Endpoint::read(entry);
    let own = endpoint.models.iter().find(|own| own.id == model.id);
    let Some(own) = own.filter(|_| !truthy(&entry["api_key_env"])) else { return false };
    if model.levels.is_empty() {
        return !own.thinking_levels.is_empty();
    }
    // Plain chat completions ignore the level even of a model that the catalogue knows.
    let is_local = providers.get(&model.provider).is_some_and(|provider| provider.access == Access::Local);
    is_local
        || (endpoint.protocol == Protocol::OpenAiChat && !is_reserved(&model.provider, &providers.catalog))
}
