//! Moving and copying a setting to another layer or project, so that it means there what it meant before.

use base::{Result, Text, error, message, text};
use fermi::mcp::server::Server;
use fermi::settings::table::ValueKind;
use fermi::settings::{Key, Settings};
use fermi::{Layer, Layout, compare};
use files::jsonc::{same, same_if_any, strings};
use serde_json::Value;

use super::{overriding, say_if_overridden, set, unset};
use crate::Draft;

/// Moves or copies what `from` says for `key`, and asks if Fermi would then use something else here.
pub(super) fn carry(draft: &mut Draft, key: Key, [from, to]: [Layer; 2], copy: bool) -> Result<Text> {
    let report = draft.report.clone();
    let layout = &report.snapshot.layout;
    let said_in = |draft: &Draft, layer| -> Result<Option<Value>> {
        Ok(key.value_in(&draft.json(&layout.settings(layer)?)?.value))
    };
    let value = said_in(draft, from)?.ok_or_else(|| error!("error.gone", name = key.label()))?;
    place(draft, layout, to, key, &value)?;
    let keys = [key.path(), Vec::from_iter(key.skill())].concat();
    draft.carry_comments(&layout.settings(from)?, &layout.settings(to)?, &keys, copy)?;
    let placed = said_in(draft, to)?.unwrap_or(value);
    if !copy && from != to {
        unset(draft, layout, from, key)?;
    }

    let settings = Settings::read(draft.disk(), layout);
    let [before, after] = [&report.settings, &settings].map(|settings| compare::applying(settings, key));
    match overriding(&settings, to, key) {
        Some((layer, winner)) if !same(&winner, &placed) && !same_if_any(before.as_ref(), after.as_ref()) => {
            let value = compare::describe(key, &winner, &report.providers);
            draft.cautions.push(text!("effect.uncovers", label = key.label(), value = value, layer = layer));
        }
        Some((_, winner)) if same(&winner, &placed) => {}
        _ => _ = say_if_overridden(draft, to, key, &placed),
    }
    // A list of skills replaces the one below it, so it must go on naming each that is off.
    let stays = !copy && from != to && key.skill().is_some() && said_in(draft, from)? == Some(true.into());
    if stays {
        draft.notes.push(text!("effect.list_keeps", name = key.label(), layer = from));
    }
    let did = if copy || stays { message!("did.copied") } else { message!("did.moved") };
    Ok(text!(did, name = key.label(), layer = to))
}

/// Has `layer` itself say `value`, which another layer or project says now.
pub(crate) fn place(draft: &mut Draft, layout: &Layout, layer: Layer, key: Key, value: &Value) -> Result<()> {
    let path = layout.settings(layer)?;
    if let Some(name) = key.entry.filter(|_| key.setting.kind == ValueKind::Servers) {
        let is_defined = |entry: &Value| !Server::read(entry).target().is_empty();
        match draft.value(&path, &key.path())?.filter(is_defined) {
            // An entry that only switches a server off must not take the place of its definition.
            Some(_) if !is_defined(value) && Server::read(value).disabled => {
                return draft.set_json(&path, &[key.setting.key, name, "disabled"], true);
            }
            Some(there) if !same(&there, value) => draft.caution_once(text!("effect.replaces", name = name)),
            _ => {}
        }
    }
    set(draft, layout, layer, key, value)?;
    if key.skill().is_some() && layer != Layer::Global && draft.value(&path, &key.path())?.is_none() {
        // The list only repeats the one below, but that one may be about to change.
        let names = strings(&Settings::read(draft.disk(), layout).up_to(layer).value(key.setting.key));
        draft.set_json(&path, &key.path(), names)?;
    }
    Ok(())
}
