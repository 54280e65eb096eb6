//! Keeping all that names a provider's model in step when the model is corrected or removed.

use std::collections::HashMap;

use base::Result;
use base::spelling::nearest;
use fermi::models::entry_key;
use fermi::profiles::{Rename, Renamed};
use fermi::providers::endpoint::Endpoint;
use fermi::providers::room::FLOOR;
use fermi::providers::{Model, Provider};
use files::jsonc::plain;

use super::mentions::{Mentions, name_projects};
use crate::{Draft, selection};

/// What takes the place of each model that goes, by the old one's `provider:key`.
type Heirs = HashMap<String, Model>;

/// A model that came as one went is its correction. Any other is followed by a variant of itself, or else
/// by the first that Fermi can work with.
fn heirs(before: &Provider, after: &Provider) -> Heirs {
    let only_in = |one: &Provider, other: &Provider| -> Vec<Model> {
        one.models.iter().filter(|model| other.models.iter().all(|own| own.id != model.id)).cloned().collect()
    };
    let (gone, new) = (only_in(before, after), only_in(after, before));
    let roomy = after.models.iter().find(|model| model.context >= Some(FLOOR)).or(after.models.first());
    let heir = |(index, old): (usize, &Model)| {
        let correction = if gone.len() == new.len() {
            new.get(index)
        } else {
            let guess = nearest(&old.id, new.iter().map(|model| model.id.as_str()));
            guess.and_then(|guess| new.iter().find(|model| model.id == guess.word))
        };
        let stem = old.id.trim_end_matches("latest");
        let variant = || after.models.iter().find(|model| model.id.starts_with(stem));
        Some((old.name.clone(), correction.or_else(variant).or(roomy)?.clone()))
    };
    gone.iter().enumerate().filter_map(heir).collect()
}

/// Makes `edit`, which changes only the entry of the provider `id`, and repoints what named a model that it drops.
pub(super) fn following(
    draft: &mut Draft,
    id: &str,
    edit: impl FnOnce(&mut Draft) -> Result<()>,
) -> Result<()> {
    let (report, mut edited) = (draft.report.clone(), draft.clone());
    edit(&mut edited)?;
    let heirs = match report.providers.get(id).zip(edited.resolve().providers.get(id)) {
        Some((before, after)) => heirs(before, after),
        None => Heirs::new(),
    };
    if heirs.is_empty() {
        *draft = edited;
        return Ok(());
    }
    let (global, is_gone) = (&report.settings.global().path, |name: &str| heirs.contains_key(name));
    let mentions = Mentions::of(draft, is_gone);
    if mentions.agents.is_empty() {
        *draft = edited;
    } else {
        // An agent whose model is not listed crashes Fermi, so both models are listed while the agents change.
        let mut both = Endpoint::read(&draft.json(global)?.value["providers"][id]);
        both.models.extend(Endpoint::read(&edited.json(global)?.value["providers"][id]).models);
        draft.set_json(global, &["providers", id, "models"], both.to_entry()["models"].take())?;
        for agent in &mentions.agents {
            agent.repoint(draft, heirs.get(&agent.model))?;
        }
        draft.write(global, &edited.text(global)?)?;
    }
    // A profile follows a correction. It is not given another model in place of one that was removed.
    for (old, heir) in heirs.iter().filter(|(_, heir)| report.providers.listed_model(&heir.name).is_none()) {
        draft.renames.push(Rename { kind: Renamed::Model, old: old.clone(), new: heir.name.clone() });
    }
    for setting in &mentions.settings {
        setting.repoint(draft, heirs.get(&setting.model))?;
    }
    let saved = &report.in_use.selection;
    let names = [plain(&saved["config_name"]), format!("{}:{}", plain(&saved["provider"]), entry_key(saved))];
    if let Some(heir) = names.iter().find_map(|name| heirs.get(name)) {
        selection::select(draft, heir)?;
    }
    name_projects(draft, is_gone);
    Ok(())
}
