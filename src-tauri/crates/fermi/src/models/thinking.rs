//! Thinking levels: which is nearest to another, and the models that think at one whichever is chosen.

use files::jsonc::truthy;

use crate::providers::endpoint::{Endpoint, Protocol, is_reserved};
use crate::providers::{Access, Model, Providers};
use crate::settings::Settings;

/// What Fermi asks of a model for which it cannot pass a level on.
pub const FIXED_LEVEL: &str = "high";

/// How hard a level thinks, where it is one that is known.
fn effort(level: &str) -> Option<u8> {
    const ORDER: [&[&str]; 7] =
        [&["off", "none"], &["minimal"], &["low"], &["medium", "on"], &["high"], &["xhigh"], &["max"]];
    (0..).zip(ORDER).find(|(_, names)| names.contains(&level)).map(|(effort, _)| effort)
}

/// Of `levels`, the one most like `wanted`. It thinks if `wanted` does, and of two as near it is the cheaper.
pub fn nearest_level<'a>(wanted: &str, levels: &'a [impl AsRef<str>]) -> Option<&'a str> {
    let levels = || levels.iter().map(AsRef::<str>::as_ref);
    levels().find(|level| *level == wanted).or_else(|| {
        let wanted = effort(wanted)?;
        let known = levels().filter_map(|level| Some((level, effort(level)?)));
        let nearest = known.min_by_key(|&(_, own)| ((own == 0) != (wanted == 0), own.abs_diff(wanted), own));
        nearest.map(|(level, _)| level)
    })
}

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
