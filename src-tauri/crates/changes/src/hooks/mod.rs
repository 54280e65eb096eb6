//! Creating, editing and switching hooks.

pub mod form;
pub mod recipes;

use std::path::PathBuf;

use base::spelling::{free_name, kebab};
use base::{Result, Text, bail, text};
use fermi::Layer;
use fermi::found::Found;
use fermi::hooks::{FILE_NAME, Hook, HookDetails};
use fermi::namesakes::{Entry, Namesakes, Switching};
use fermi::runner::recipes::Recipe;
use fermi::tools::{BACKGROUND_SHELL, SHELL};
use files::{Kind, jsonc};
use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

use crate::references::{NamedKind, References};
use crate::{Draft, folders, switches};
use form::HookForm;
use recipes::RecipeForm;

/// A change to a `hook.json`. Moving and deleting are a `FolderChange`.
#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum HookChange {
    Create {
        layer: Layer,
        now: HookForm,
    },
    Save {
        id: String,
        was: Box<HookForm>,
        now: HookForm,
    },
    CreateRecipe {
        layer: Layer,
        now: RecipeForm,
    },
    SaveRecipe {
        id: String,
        was: RecipeForm,
        now: RecipeForm,
    },
    /// Changes its state in `layer`, and leaves the other layers alone.
    Switch {
        id: String,
        layer: Layer,
        on: bool,
    },
}

impl HookChange {
    pub fn plan(&self, draft: &mut Draft) -> Result<Text> {
        let report = draft.report.clone();
        let all = &report.hooks.all;
        match self {
            Self::Create { layer, now } => {
                let hook = now.filled(&Hook::default())?.checked()?;
                create(draft, *layer, &hook.name, hook.to_entry())?;
                say_what_it_misses(draft, &hook);
                Ok(text!("did.added", name = now.name))
            }
            Self::Save { id, was, now } => {
                let found = folders::editable(all, id)?;
                switches::refuse_marker(found)?;
                let (was, now) =
                    (was.filled(&found.details.hook)?, now.filled(&found.details.hook)?.checked()?);
                save(draft, found, &was, &now)
            }
            Self::CreateRecipe { layer, now } => {
                recipes::create(draft, *layer, now.name.trim(), &now.recipe(None)?)?;
                Ok(text!("did.added", name = now.name.trim()))
            }
            Self::SaveRecipe { id, was, now } => {
                let found = folders::editable(all, id)?;
                let (was, now) = (was.filled(draft, found)?, now.filled(draft, found)?);
                save(draft, found, &was, &now)
            }
            Self::Switch { id, layer, on } => {
                let found = folders::editable(all, id)?;
                switch(draft, &Namesakes::of(all, &found.name, &report.settings), found, *layer, *on)?;
                Ok(switches::summary(&found.name, *on))
            }
        }
    }
}

fn save(draft: &mut Draft, found: &Found<HookDetails>, was: &Hook, now: &Hook) -> Result<Text> {
    if now.name != found.name {
        check_name(draft, found.layer, &now.name)?;
        References::to(draft, NamedKind::Hook, found).rename(draft, &now.name)?;
    }
    if now.tool_names != was.tool_names {
        say_what_it_misses(draft, now);
    }
    let path = found.file.as_path();
    draft.save_form(path, &[], [was, now, &found.details.hook].map(Hook::to_entry).each_ref())?;
    draft.set_json(path, &["type"], "command")?;
    Ok(text!("did.edited", name = now.name))
}

fn switch<'a>(
    draft: &mut Draft,
    namesakes: &Namesakes<'a, HookDetails>,
    found: &'a Found<HookDetails>,
    chosen: Layer,
    on: bool,
) -> Result<()> {
    let (layer, switching) = switches::decide(draft, namesakes, found, chosen, on);
    match switching {
        Switching::Nothing => Ok(()),
        Switching::Remove(own) => switches::remove_hook_entry(draft, own.file.as_path()),
        Switching::Flag(own) if on => draft.remove_json(own.file.as_path(), &["disabled"]),
        Switching::Flag(own) => draft.set_json(own.file.as_path(), &["disabled"], true),
        Switching::Mark(lower) => create(draft, layer, &found.name, lower.details.hook.stub().to_entry()),
        Switching::Copy(original) => {
            if let Some(recipe) = Recipe::of(&draft.report, original) {
                // It takes its script along, or it would block everything once the original is deleted.
                switches::refuse_shared_secret(draft, layer, &found.name, &original.details.hook.to_entry())?;
                return recipes::create(draft, layer, &found.name, &recipe);
            }
            // A hook runs in the project's folder, so the files beside the original need no copy.
            let mut entry = draft.json(original.file.as_path())?.value.clone();
            jsonc::put(&mut entry, &["disabled"], None);
            jsonc::put(&mut entry, &["name"], Some(found.name.as_str().into()));
            switches::refuse_shared_secret(draft, layer, &found.name, &entry)?;
            create(draft, layer, &found.name, entry)
        }
    }
}

fn say_what_it_misses(draft: &mut Draft, hook: &Hook) {
    let matches = |tool: &str| hook.tool_names.iter().any(|name| name == tool);
    if matches(SHELL) && !matches(BACKGROUND_SHELL) {
        draft.notes.push(text!("effect.hook_misses_background"));
    }
}

/// The entry called `name` in a layer.
fn entry_in<'a>(draft: &'a Draft, layer: Layer, name: &str) -> Option<&'a Found<HookDetails>> {
    draft.report.hooks.all.iter().rfind(|found| found.layer == layer && found.name == name)
}

fn check_name(draft: &Draft, layer: Layer, name: &str) -> Result<()> {
    if name.is_empty() {
        bail!("error.name_needed");
    }
    if entry_in(draft, layer, name).is_some_and(|own| !HookDetails::is_marker(own)) {
        bail!("error.name_taken", name = name);
    }
    Ok(())
}

/// Takes the place of an off-marker, which no list shows.
fn create(draft: &mut Draft, layer: Layer, name: &str, entry: Value) -> Result<()> {
    check_name(draft, layer, name)?;
    if let Some(marker) = entry_in(draft, layer, name).map(|marker| marker.file.as_path().to_owned()) {
        return draft.set_json(&marker, &[], entry);
    }
    let (root, folder) = free_folder(draft, layer, name)?;
    draft.set_json(&root.join(folder).join(FILE_NAME), &[], entry)
}

/// Where a layer keeps its hooks, and a name for a new folder there.
fn free_folder(draft: &Draft, layer: Layer, name: &str) -> Result<(PathBuf, String)> {
    let root = draft.layout().root(layer)?.join("hooks");
    let base = Some(kebab(name)).filter(|name| !name.is_empty()).unwrap_or_else(|| "hook".into());
    let folder = free_name(&base, '-', |name| draft.disk().kind(&root.join(name)) != Kind::Missing);
    Ok((root, folder))
}
