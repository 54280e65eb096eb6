//! A model in use whose context is too small for Fermi, or unknown to it.

use base::text;
use files::jsonc::JsonFile;

use super::{ModelInUse, Source};
use crate::problem::{Area, Problems, Remedy};
use crate::providers::room::{self, FLOOR};
use crate::providers::{Access, Model, Provider, Providers};
use crate::settings::Settings;

pub(super) fn check(
    in_use: &ModelInUse,
    selection: &JsonFile,
    settings: &Settings,
    providers: &Providers,
    problems: &mut Problems,
) {
    let Some(model) = in_use.model.as_ref().filter(|model| !has_room(model)) else { return };
    let message = match model.context.filter(|&tokens| tokens > 0) {
        Some(tokens) => text!("problem.context_small", model = model.label, size = room::in_words(tokens)),
        None => text!("problem.context_unknown", model = model.label),
    };
    let own = providers.get(&model.provider);
    let problem = if own.is_some_and(|own| own.endpoint.is_some()) {
        // Its size is set, and can be enlarged, on its provider's row.
        let keys = ["providers", &model.provider];
        problems.of(Area::Providers).warn_at(settings.global(), &keys, message).about(&model.provider)
    } else {
        let (file, key) = match in_use.model_source {
            Source::Selection => (selection, "config_name"),
            _ => (&**settings.file(in_use.model_layer()).unwrap_or(settings.global()), "default_model"),
        };
        problems.warn_at(file, &[key], message).about("default_model")
    };
    // A local model is better enlarged than replaced, and only its server knows what another could do.
    let is_local = |provider: &Provider| provider.access == Access::Local;
    if own.is_some_and(is_local) {
        return;
    }
    let usable =
        own.into_iter().chain(providers.listed()).filter(|other| other.is_usable() && !is_local(other));
    let mut others = usable.flat_map(|provider| provider.recommended().into_iter().chain(&provider.models));
    if let Some(other) = others.find(|other| has_room(other) && providers.logins.plan_includes(other)) {
        let remedy = Remedy::ChooseModel { layer: in_use.model_layer(), name: other.name.clone() };
        problem.offer(text!("fix.use_model", model = other.label), remedy);
    }
}

fn has_room(model: &Model) -> bool {
    model.context >= Some(FLOOR)
}
