//! Setting, resetting and moving settings.

mod moving;

use std::collections::HashSet;

use base::{Error, Result, Text, bail, error, text};
use fermi::mcp::server::{self, Server};
use fermi::settings::table::{Group, TIERS, ValueKind};
use fermi::settings::{HINT_LEVELS, Key, Settings};
use fermi::{Layer, Layout, compare, models, providers};
use files::Step;
use files::jsonc::{entries, plain, same, strings, truthy};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

use crate::draft::clash;
use crate::mcp::secrets;
use crate::references::{drop_replaced_tokens, renew_tokens};
use crate::{Draft, selection};
pub(crate) use moving::place;

/// A change to any setting of the table, named by its dotted key.
#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum SettingChange {
    Set {
        key: String,
        layer: Layer,
        value: Value,
        /// What the layer said when the user began to edit, to notice a clash.
        #[ts(optional)]
        was: Option<[Value; 1]>,
    },
    Unset {
        key: String,
        layer: Layer,
    },
    Move {
        key: String,
        from: Layer,
        to: Layer,
        copy: bool,
    },
    /// Removes the project's values that repeat what would apply anyway.
    DropRepeats,
}

impl SettingChange {
    pub fn plan(&self, draft: &mut Draft) -> Result<Text> {
        let report = draft.report.clone();
        let layout = &report.snapshot.layout;
        match self {
            Self::Set { key, layer, value, was } => {
                let key = Key::parse(key)?;
                if let Some([was]) = was.as_ref().filter(|_| !draft.overwrite) {
                    let path = layout.settings(*layer)?;
                    let theirs = key.value_in(&draft.json(&path)?.value);
                    if ![was, value].iter().any(|mine| same(mine, theirs.as_ref().unwrap_or_default())) {
                        return Err(clash(&draft.redactor, &path, "", [Some(value.clone()), theirs]));
                    }
                }
                ask_if_definition_goes(draft, *layer, key, value)?;
                set(draft, layout, *layer, key, value)?;
                if key.setting.kind == ValueKind::Model {
                    selection::keep_level_for(draft, *layer, &plain(value))?;
                }
                let shown = compare::describe(key, value, &report.providers);
                Ok(summary_of_set(draft, *layer, key, value, shown))
            }
            Self::Unset { key, layer } => {
                let key = Key::parse(key)?;
                if key.setting.kind == ValueKind::Servers {
                    draft.cautions.push(text!("effect.deletes", name = key.label()));
                }
                unset(draft, layout, *layer, key)?;
                Ok(text!("did.reset", label = key.label()))
            }
            Self::Move { key, from, to, copy } => moving::carry(draft, Key::parse(key)?, [*from, *to], *copy),
            Self::DropRepeats => drop_repeats(draft, layout),
        }
    }
}

/// An entry is set whole, so what looks like a mere Off takes the server's command with it.
fn ask_if_definition_goes(draft: &mut Draft, layer: Layer, key: Key, value: &Value) -> Result<()> {
    let is_off = |entry: &Value| Server::read(entry).only_switches_off();
    if let Some(name) = key.entry.filter(|_| key.setting.kind == ValueKind::Servers && is_off(value))
        && draft.value(&draft.layout().settings(layer)?, &key.path())?.is_some_and(|own| !is_off(&own))
    {
        draft.cautions.push(text!("effect.off_replaces_definition", name = name));
    }
    Ok(())
}

/// The layer above `layer` that decides `key`, and what it says.
pub(crate) fn overriding(settings: &Settings, layer: Layer, key: Key) -> Option<(Layer, Value)> {
    settings.raw(key).filter(|(top, _)| settings.below(*top).file(layer).is_some())
}

/// Says so if a higher layer keeps `value` from counting in the open project. True if it then counts nowhere.
fn say_if_overridden(draft: &mut Draft, layer: Layer, key: Key, value: &Value) -> bool {
    let settings = Settings::read(draft.disk(), draft.layout());
    let Some((top, winner)) = overriding(&settings, layer, key) else { return false };
    draft.notes.push(text!("effect.overridden", layer = top));
    // Only me is for this project alone, so here the change would do nothing at all.
    let is_idle = layer == Layer::Private && top == Layer::Project && !same(&winner, value);
    if is_idle {
        draft.cautions.push(text!("effect.only_shared_works", name = key.label()));
        draft.works_in = Some(top);
    }
    is_idle
}

/// Sums up a `value` that was just written, and says why if it makes no difference.
pub(crate) fn summary_of_set(draft: &mut Draft, layer: Layer, key: Key, value: &Value, shown: Text) -> Text {
    let summary = text!("did.set", label = key.label(), value = shown);
    let before = &draft.report.settings;
    // A saved level outranks the files, so they alone do not say which one applied.
    if key.setting.kind != ValueKind::Level
        && overriding(before, layer, key).is_none()
        && compare::applying(before, key).is_some_and(|old| same(&old, value))
    {
        draft.notes.push(text!("effect.already_applied"));
    }
    if say_if_overridden(draft, layer, key, value) {
        text!("did.set_overridden", change = summary)
    } else {
        summary
    }
}

/// Writes one value in `layer`, refusing a global setting in any other.
pub(crate) fn set(draft: &mut Draft, layout: &Layout, layer: Layer, key: Key, value: &Value) -> Result<()> {
    let (setting, path) = (key.setting, layout.settings(layer)?);
    if setting.global_only && layer != Layer::Global {
        bail!("error.global_only", name = setting.key);
    }
    draft.json(&path)?;
    if let Some(skill) = key.skill() {
        let off =
            value.as_bool().ok_or_else(|| invalid(key, text!("expected.one_of", options = "true, false")))?;
        return switch_skills(draft, layout, layer, &[(skill, !off)]);
    }
    let (old, mut value) = (draft.value(&path, &key.path())?.unwrap_or_default(), value.clone());
    if setting.kind == ValueKind::Servers
        && key.entry.is_some()
        && [&old, &value].iter().all(|entry| server::entry_fault(entry).is_none())
        && renew_tokens(draft, &path, &Server::read(&old), &Server::read(&value))?
    {
        value["env"] = old["env"].clone();
    }
    let value = checked(draft, key, &value)?;
    draft.set_json(&path, &key.path(), value.clone())?;
    match setting.kind {
        ValueKind::Servers => {
            let pairs = match key.entry {
                Some(_) => vec![(&old, &value)],
                None => entries(&old).map(|(name, entry)| (entry, &value[name])).collect(),
            };
            pairs.into_iter().try_for_each(|(old, new)| {
                drop_replaced_tokens(draft, &Server::read(old), &Server::read(new))
            })
        }
        ValueKind::Model => selection::check_default(draft, &plain(&value)),
        ValueKind::Level => selection::make_level_count(draft, layout, layer, &plain(&value)),
        _ if setting.kind == ValueKind::Fields || HINT_LEVELS.contains(&setting.key) => {
            let settings = Settings::read(draft.disk(), layout);
            match [settings.up_to(layer), settings].iter().find(|settings| !settings.hint_levels_are_valid())
            {
                Some(settings) => bail!(
                    "error.hint_order",
                    first = settings.hint_levels()[0],
                    second = settings.hint_levels()[1]
                ),
                None => Ok(()),
            }
        }
        _ => Ok(()),
    }
}

fn invalid(key: Key, expected: Text) -> Error {
    error!("error.bad_value", name = key.to_string(), expected = expected)
}

/// The value as it will be written, or why it cannot be.
fn checked(draft: &mut Draft, key: Key, value: &Value) -> Result<Value> {
    let setting = key.setting;
    let Some(name) = key.entry else {
        setting.check(value).map_err(|expected| invalid(key, expected))?;
        if !setting.merges_by_key() {
            return Ok(value.clone());
        }
        let entry = |(name, entry): (&String, &Value)| {
            Ok((name.clone(), checked(draft, Key::parse(&format!("{key}.{name}"))?, entry)?))
        };
        return entries(value).map(entry).collect();
    };
    let fault = match setting.kind {
        ValueKind::ModelEntries if setting.group == Group::Tiers && !TIERS.contains(&name) => {
            bail!("error.unknown_key", name = key.to_string())
        }
        ValueKind::ModelEntries => models::entry_form_fault(value, &draft.report.providers),
        ValueKind::Providers => providers::entry_fault(value),
        _ => server::entry_fault(value),
    };
    match fault {
        Some(fault) => bail!("error.bad_entry", name = key.to_string(), cause = fault),
        None if setting.kind == ValueKind::Servers => {
            secrets::with_secrets_stored(draft, name, value.clone())
        }
        None => Ok(value.clone()),
    }
}

/// Removes one value from `layer`, so that the layer below applies.
pub(crate) fn unset(draft: &mut Draft, layout: &Layout, layer: Layer, key: Key) -> Result<()> {
    draft.picks_model |= matches!(key.setting.kind, ValueKind::Model | ValueKind::Level);
    match key.skill() {
        Some(skill) => {
            let inherited = Settings::read(draft.disk(), layout).below(layer).raw(key);
            switch_skills(draft, layout, layer, &[(skill, inherited.is_none_or(|(_, off)| !truthy(&off)))])
        }
        None => draft.remove_json(&layout.settings(layer)?, &key.path()),
    }
}

/// Sets whether each skill is on. A layer's list replaces the one below it, so a new list starts as a copy of that.
pub(crate) fn switch_skills(
    draft: &mut Draft,
    layout: &Layout,
    layer: Layer,
    skills: &[(&str, bool)],
) -> Result<()> {
    const LIST: &str = "disabled_skills";
    let settings = Settings::read(draft.disk(), layout);
    let inherited = strings(&settings.below(layer).value(LIST));
    let mut names = strings(&settings.up_to(layer).value(LIST));
    let mut to_switch: IndexMap<&str, bool> = skills.iter().copied().collect();
    names.retain(|name| to_switch.get(name.as_str()) != Some(&true));
    let listed: HashSet<&str> = names.iter().map(String::as_str).collect();
    to_switch.retain(|skill, on| !*on && !listed.contains(skill));
    names.extend(to_switch.into_keys().map(str::to_owned));
    let path = layout.settings(layer)?;
    let is_inherited = names.len() == inherited.len()
        && HashSet::<&String>::from_iter(&names) == HashSet::from_iter(&inherited);
    if is_inherited { draft.remove_json(&path, &[LIST]) } else { draft.set_json(&path, &[LIST], names) }
}

fn drop_repeats(draft: &mut Draft, layout: &Layout) -> Result<Text> {
    let settings = draft.report.settings.clone();
    let mut keys = compare::keys(&settings);
    keys.retain(|key| !key.starts_with("disabled_skills."));
    keys.push("disabled_skills".into());
    for (layer, file) in &settings.files {
        // Above a file that cannot be read, nothing is known to be a repeat.
        if settings.below(*layer).files.iter().any(|(_, lower)| draft.json(&lower.path).is_err()) {
            break;
        }
        let keys = keys.iter().filter_map(|key| Key::parse(key).ok());
        let mut repeats = keys.filter(|key| compare::repeats_below(&settings, *layer, *key));
        draft.batched(|draft| repeats.try_for_each(|key| draft.remove_json(&file.path, &key.path())))?;
    }
    let touches_shared = draft.steps().iter().flat_map(Step::paths).any(|path| layout.is_projects(path));
    draft.cautions.push(if touches_shared {
        text!("effect.drops_shared_repeats")
    } else {
        text!("effect.drops_repeats")
    });
    Ok(text!("did.dropped_repeats"))
}
