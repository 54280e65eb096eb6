//! Models in use that their service no longer lists, or that Fermi cannot speak to.

use std::path::Path;

use base::text;
use files::Position;
use files::jsonc::{JsonFile, entries, plain};

use super::{ModelInUse, Source, entry_key};
use crate::Layer;
use crate::agents::Agents;
use crate::found::Standing;
use crate::problem::{Area, ModelPlace, Problems, Remedy, keys_of};
use crate::providers::{Model, Providers};
use crate::settings::Settings;

pub(super) fn check(
    in_use: &ModelInUse,
    selection: &JsonFile,
    settings: &Settings,
    providers: &Providers,
    agents: &Agents,
    problems: &mut Problems,
) {
    let mut report = |model: &Model, (path, position): (&Path, Option<Position>), subject: &str, place| {
        let Some(cause) = providers.why_unavailable(model) else { return };
        let area = if matches!(place, ModelPlace::Agent) { Area::Agents } else { Area::Models };
        let message = text!("problem.model_unavailable", model = model.label, cause = cause);
        let problem = problems.of(area).warn(path, message).at(position).about(subject);
        if let Some(other) = providers.replacement_for(model) {
            let remedy = Remedy::ReplaceModel { place, name: other.name.clone() };
            problem.offer(text!("fix.use_model", model = other.label), remedy);
        }
    };
    if let (Some(model), Source::Selection | Source::Default) = (&in_use.model, in_use.model_source) {
        let path = if selection.text.is_empty() { &settings.global().path } else { &selection.path };
        report(model, (path, None), "default_model", ModelPlace::Default(Layer::Global));
    }
    for (layer, file) in &settings.files {
        if let Some((_, model)) = providers.listed_model(plain(&file.value["default_model"]).trim()) {
            let at = (file.path.as_path(), file.position(&["default_model"]));
            report(model, at, "default_model", ModelPlace::Default(*layer));
        }
        for setting in ["model_tiers", "agent_models"] {
            for (name, entry) in entries(&file.value[setting]) {
                let provider = plain(&entry["provider"]);
                // Finding a place in the text is slow, and most entries are fine.
                let model = providers.reachable_model(&provider, &entry_key(entry));
                if let Some(model) = model.filter(|model| providers.why_unavailable(model).is_some()) {
                    let keys = [setting, name];
                    let at = (file.path.as_path(), file.position(&keys));
                    report(&model, at, &keys.join("."), ModelPlace::Entry(keys_of(&keys)));
                }
            }
        }
    }
    for agent in agents.all.iter().filter(|agent| agent.standing == Standing::Loaded) {
        if let Some((_, model)) = providers.listed_model(&agent.details.agent.model) {
            report(model, (agent.file.as_path(), None), &agent.name, ModelPlace::Agent);
        }
    }
    problems.of(Area::Models);
}
