//! What switching, moving and deleting share, where several layers can have an entry of one name.

use std::path::Path;

use base::secrets::TextKind;
use base::{Result, Text, bail, message, text};
use fermi::Layer;
use fermi::found::Found;
use fermi::namesakes::{Entry, Namesakes, Switching};
use serde_json::Value;

use crate::Draft;

/// The layer to write to, and what to write. Asks if that cannot be the layer that was chosen.
pub(crate) fn decide<'a, T: Entry>(
    draft: &mut Draft,
    namesakes: &Namesakes<'a, T>,
    found: &'a Found<T>,
    chosen: Layer,
    on: bool,
) -> (Layer, Switching<'a, T>) {
    let (layer, switching) = match namesakes.definition() {
        Some(_) if found.details.is_read() => {
            let layer = namesakes.deciding_layer(chosen);
            (layer, namesakes.switching(layer, on))
        }
        _ if !T::is_marker(found) => (found.layer, Switching::Flag(found)),
        _ => (found.layer, if on { Switching::Remove(found) } else { Switching::Nothing }),
    };
    if namesakes.rank(layer) != namesakes.rank(chosen) {
        draft.cautions.push(match (chosen, layer) {
            (Layer::Private, Layer::Project) => text!("effect.changes_shared", name = found.name),
            _ => text!("effect.switches_elsewhere", name = found.name, chosen = chosen, layer = layer),
        });
    } else if let Some(top) = namesakes.top().filter(|top| namesakes.rank(top.layer) > namesakes.rank(layer))
    {
        draft.notes.push(text!("effect.overridden", layer = top.layer));
    }
    if let Switching::Copy(original) = &switching {
        draft.notes.push(text!("effect.on_by_copy", name = found.name, layer = original.layer));
    }
    (layer, switching)
}

pub(crate) fn summary(name: &str, on: bool) -> Text {
    text!(if on { message!("did.switched_on") } else { message!("did.switched_off") }, name = name)
}

/// The user asked only for a switch, so not even what may be a secret is copied to where others get it.
pub(crate) fn refuse_shared_secret(draft: &Draft, layer: Layer, name: &str, entry: &Value) -> Result<()> {
    let secrets = draft.redactor.gained("", &format!("{entry:#}"), TextKind::Configuration);
    if layer == Layer::Project && !secrets.is_empty() {
        bail!("error.switch_shares_secret", name = name);
    }
    Ok(())
}

/// An off-marker is the state of another entry, and nothing to edit, copy or delete.
pub(crate) fn refuse_marker<T: Entry>(found: &Found<T>) -> Result<()> {
    if T::is_marker(found) { bail!("error.only_switches_off", name = found.name) } else { Ok(()) }
}

/// What keeps an entry on or off as it was, when it moves to another layer.
pub(crate) struct Moving<'a, T> {
    /// Off-markers that would stand in its way, or would begin to count.
    pub spent: Vec<&'a Found<T>>,
    /// It was off by a marker that no longer outranks it.
    pub needs_flag: bool,
}

pub(crate) fn moving<'a, T: Entry>(
    draft: &mut Draft,
    namesakes: &Namesakes<'a, T>,
    found: &Found<T>,
    to: Layer,
) -> Moving<'a, T> {
    let rank = |layer| namesakes.rank(layer);
    let is_head = namesakes.definition().is_some_and(|head| head.file.id == found.file.id);
    let rival = namesakes.without(found).definition().filter(|rival| rank(rival.layer) > rank(to));
    if let Some(rival) = rival.filter(|_| is_head) {
        draft.cautions.push(text!("effect.namesake_takes_over", name = found.name, layer = rival.layer));
    }
    let is_spent = |marker: &&Found<T>| {
        let was_above = rank(marker.layer) > rank(found.layer);
        let is_above = rank(marker.layer) > rank(to);
        marker.layer == to || (is_head && rival.is_none() && was_above != is_above)
    };
    let spent: Vec<_> = namesakes.markers().filter(is_spent).collect();
    let needs_flag = spent.iter().any(|marker| rank(marker.layer) > rank(found.layer));
    Moving { spent, needs_flag }
}

/// Asks before a deletion, and says so if a lower entry of the name comes to light.
pub(crate) fn ask_to_delete<T: Entry>(draft: &mut Draft, namesakes: &Namesakes<T>, found: &Found<T>) {
    draft.cautions.push(text!("effect.deletes", name = found.name));
    let is_head = namesakes.definition().is_some_and(|head| head.file.id == found.file.id);
    if let Some(heir) = namesakes.without(found).definition().filter(|_| is_head) {
        draft.cautions.push(text!("effect.namesake_takes_over", name = found.name, layer = heir.layer));
    }
}

/// Removes a `hook.json`, and its folder unless that holds more.
pub(crate) fn remove_hook_entry(draft: &mut Draft, file: &Path) -> Result<()> {
    let folder = file.parent().unwrap_or(file);
    if draft.disk().list(folder)?.len() == 1 { draft.delete(folder) } else { draft.remove(file) }
}
