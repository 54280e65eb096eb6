//! Adding, editing, switching and moving MCP servers.

pub mod form;
pub mod import;
pub(crate) mod secrets;

use base::spelling::free_name;
use base::{Result, Text, bail, text};
use fermi::found::by_id;
use fermi::mcp::secrets::is_storable_secret;
use fermi::mcp::server::{Server, checked_name};
use fermi::mcp::{FoundServer, LOADED, ServerDetails};
use fermi::namesakes::{Entry, Namesakes, Switching};
use fermi::{Layer, Report};
use files::{is_named, jsonc};
use imports::mcp::Verdict;
use imports::mcp::convert::Converter;
use serde::Deserialize;
use serde_json::{Value, json};
use ts_rs::TS;

use crate::references::{NamedKind, References, drop_replaced_tokens, renew_tokens};
use crate::{Draft, switches};
use form::ServerForm;
use secrets::{store, supply, with_secrets_stored};

/// A change to an MCP server's entry in a settings file.
#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum ServerChange {
    Add {
        layer: Layer,
        name: String,
        now: ServerForm,
    },
    Save {
        id: String,
        name: String,
        was: Box<ServerForm>,
        now: ServerForm,
    },
    /// Changes its state in `layer`, and leaves the other layers alone.
    Switch {
        id: String,
        layer: Layer,
        on: bool,
    },
    Duplicate {
        id: String,
    },
    Move {
        id: String,
        to: Layer,
    },
    Delete {
        id: String,
    },
    /// Copies a server from a place that Fermi does not read into its settings.
    Activate {
        id: String,
    },
}

/// Takes the place of an off-marker, which no list shows.
fn add(draft: &mut Draft, layer: Layer, name: &str, entry: Value) -> Result<()> {
    let path = draft.layout().settings(layer)?;
    if draft.value(&path, &[LOADED, name])?.is_some_and(|own| !Server::read(&own).only_switches_off()) {
        bail!("error.name_taken", name = name);
    }
    let entry = with_secrets_stored(draft, name, entry)?;
    draft.set_json(&path, &[LOADED, name], entry)
}

fn entry_of(draft: &Draft, found: &FoundServer) -> Result<Value> {
    Ok(draft.value(found.file.as_path(), &found.keys())?.unwrap_or_default())
}

fn remove(draft: &mut Draft, found: &FoundServer) -> Result<()> {
    draft.remove_json(found.file.as_path(), &found.keys())
}

fn namesakes<'a>(report: &'a Report, found: &FoundServer) -> Namesakes<'a, ServerDetails> {
    Namesakes::of(&report.servers.all, &found.name, &report.settings)
}

impl ServerChange {
    pub fn plan(&self, draft: &mut Draft) -> Result<Text> {
        let report = draft.report.clone();
        let find = |id| by_id(&report.servers.all, id);
        match self {
            Self::Add { layer, name, now } => {
                add(
                    draft,
                    *layer,
                    checked_name(name)?,
                    now.filled(&Server::default())?.checked()?.to_entry(),
                )?;
                Ok(text!("did.added", name = name.trim()))
            }
            Self::Save { id, name, was, now } => {
                let found = find(id)?;
                switches::refuse_marker(found)?;
                let stored = &found.details.server;
                save(draft, found, checked_name(name)?, &was.filled(stored)?, &now.filled(stored)?)
            }
            Self::Switch { id, layer, on } => {
                let found = find(id)?;
                switch(draft, &namesakes(&report, found), found, *layer, *on)?;
                Ok(switches::summary(&found.name, *on))
            }
            Self::Duplicate { id } => {
                let found = find(id)?;
                switches::refuse_marker(found)?;
                let name = free_name(&found.name, '-', |name| {
                    report.servers.all.iter().any(|other| other.name == name)
                });
                add(draft, found.layer, &name, entry_of(draft, found)?)?;
                Ok(text!("did.added", name = name))
            }
            Self::Move { id, to } => {
                let found = find(id)?;
                move_to(draft, &namesakes(&report, found), found, *to)?;
                Ok(text!("did.moved", name = found.name, layer = to))
            }
            Self::Delete { id } => {
                let found = find(id)?;
                switches::refuse_marker(found)?;
                switches::ask_to_delete(draft, &namesakes(&report, found), found);
                remove(draft, found)?;
                if found.details.is_read {
                    References::to(draft, NamedKind::Server, found).forget_server(draft, found)?;
                }
                Ok(text!("did.removed", name = found.name))
            }
            Self::Activate { id } => activate(draft, &report, id),
        }
    }
}

fn save(draft: &mut Draft, found: &FoundServer, name: &str, was: &Server, now: &Server) -> Result<Text> {
    let (path, keys) = (found.file.as_path(), found.keys());
    // A file that Fermi does not read may hold another tool's forms, which are not ours to judge.
    let mut now = if found.details.is_read { now.checked()? } else { now.clone() };
    if now.args != was.args {
        now = now.with_secrets_as_variables(|_| false);
    }
    if *was == found.details.server && renew_tokens(draft, path, was, &now)? {
        now = was.clone();
    }
    for (variable, value) in &mut now.env {
        if was.env.get(variable) != Some(value) && is_storable_secret(variable, value) {
            *value = match was.env.get(variable) {
                Some(reference) if supply(draft, reference, value)? => reference.clone(),
                _ => store(draft, name, variable, value)?,
            };
        }
    }
    draft.save_form(path, &keys, [was, &now, &found.details.server].map(Server::to_entry).each_ref())?;
    drop_replaced_tokens(draft, was, &now)?;
    if name != found.name {
        if draft
            .value(path, &[LOADED, name])?
            .is_some_and(|own| found.details.is_read && !Server::read(&own).only_switches_off())
        {
            bail!("error.name_taken", name = name);
        }
        if found.details.is_read {
            References::to(draft, NamedKind::Server, found).rename(draft, name)?;
        }
        draft.rename_json(path, &keys, name)?;
    }
    Ok(text!("did.edited", name = name))
}

fn switch<'a>(
    draft: &mut Draft,
    namesakes: &Namesakes<'a, ServerDetails>,
    found: &'a FoundServer,
    chosen: Layer,
    on: bool,
) -> Result<()> {
    let (layer, switching) = switches::decide(draft, namesakes, found, chosen, on);
    match switching {
        Switching::Nothing => Ok(()),
        Switching::Remove(own) => remove(draft, own),
        Switching::Flag(own) => {
            let (path, flag) = (own.file.as_path(), [&own.keys()[..], &["disabled"]].concat());
            if on { draft.remove_json(path, &flag) } else { draft.set_json(path, &flag, true) }
        }
        Switching::Mark(_) => add(draft, layer, &found.name, json!({ "disabled": true })),
        Switching::Copy(original) => {
            let mut entry = entry_of(draft, original)?;
            jsonc::put(&mut entry, &["disabled"], None);
            if layer == Layer::Project {
                entry = with_secrets_stored(draft, &found.name, entry)?;
            }
            switches::refuse_shared_secret(draft, layer, &found.name, &entry)?;
            draft.set_json(&draft.layout().settings(layer)?, &[LOADED, &found.name], entry)
        }
    }
}

fn move_to<'a>(
    draft: &mut Draft,
    namesakes: &Namesakes<'a, ServerDetails>,
    found: &'a FoundServer,
    to: Layer,
) -> Result<()> {
    if to == found.layer && found.details.is_read {
        return Ok(());
    }
    if ServerDetails::is_marker(found) {
        // Only the state moves: the marker must not take the place of a definition.
        switch(draft, &namesakes.without(found), found, to, false)?;
        return remove(draft, found);
    }
    let moving = switches::moving(draft, namesakes, found, to);
    let mut entry = entry_of(draft, found)?;
    if moving.needs_flag {
        jsonc::put(&mut entry, &["disabled"], Some(true.into()));
    }
    add(draft, to, &found.name, entry)?;
    draft.carry_comments(found.file.as_path(), &draft.layout().settings(to)?, &found.keys(), false)?;
    for marker in moving.spent.iter().filter(|marker| marker.layer != to) {
        remove(draft, marker)?;
    }
    remove(draft, found)
}

/// Rewrites a server in Fermi's form, in a place that Fermi reads. `mcp.json` and `.mcp.json` stay as they are.
pub(crate) fn activate(draft: &mut Draft, report: &Report, id: &str) -> Result<Text> {
    let found = by_id(&report.servers.all, id)?;
    let (path, name) = (found.file.as_path(), found.name.as_str());
    draft.reach(path)?;
    let entry = match found.details.is_read {
        true => entry_of(draft, found)?,
        false => jsonc::get(draft.disk().json(path).intended(), &found.keys()).cloned().unwrap_or_default(),
    };
    let candidate = Converter::new(report).convert(name, &entry);
    if candidate.verdict >= Verdict::NeedsInput {
        bail!("error.needs_answers", name = name);
    }
    draft.notes.extend(candidate.notes.iter().cloned());
    let converted = with_secrets_stored(draft, name, candidate.server.to_entry())?;
    if found.details.is_read {
        draft.set_json(path, &found.keys(), converted)?;
    } else if is_named(path, "settings.json") {
        add(draft, found.layer, name, converted)?;
        draft.remove_json(path, &found.keys())?;
    } else {
        // One person's click should not start a command for everyone who shares the project.
        add(draft, found.layer.min(Layer::Private), name, converted)?;
    }
    Ok(text!("did.activated", name = name))
}
