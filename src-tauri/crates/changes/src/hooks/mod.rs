//! Creating, editing and switching hooks.

pub mod form;

use base::spelling::{free_name, kebab};
use base::{Result, Text, bail, message, text};
use fermi::Layer;
use fermi::found::Standing;
use fermi::hooks::{FILE_NAME, Hook};
use files::Kind;
use serde::Deserialize;
use ts_rs::TS;

use crate::{Draft, folders};
use form::HookForm;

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
    /// In a `layer` above the hook's own, switches it off for this project only.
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
                create(draft, *layer, &now.filled(&Hook::default())?.checked()?)?;
                Ok(text!("did.added", name = now.name))
            }
            Self::Save { id, was, now } => {
                let found = folders::editable(all, id)?;
                let (was, now) =
                    (was.filled(&found.details.hook)?, now.filled(&found.details.hook)?.checked()?);
                if now.name != found.name {
                    check_name(draft, found.layer, &now.name)?;
                }
                let path = found.file.as_path();
                draft.save_form(
                    path,
                    &[],
                    [&was, &now, &found.details.hook].map(Hook::to_entry).each_ref(),
                )?;
                draft.set_json(path, &["type"], "command")?;
                Ok(text!("did.edited", name = now.name))
            }
            Self::Switch { id, layer, on } => {
                let found = folders::editable(all, id)?;
                let (hook, path) = (&found.details.hook, found.file.as_path());
                let is_stub = !found.hides.is_empty()
                    && hook.to_entry() == hook.stub().to_entry()
                    && draft.disk().list(found.folder())?.len() == 1;
                folders::ask_if_only_shared(draft, found, *layer);
                match on {
                    true if is_stub => draft.delete(found.folder())?,
                    true => draft.remove_json(path, &["disabled"])?,
                    false if *layer > found.layer && found.standing == Standing::Loaded => {
                        create(draft, *layer, &hook.stub())?
                    }
                    false => draft.set_json(path, &["disabled"], true)?,
                }
                Ok(text!(
                    if *on { message!("did.switched_on") } else { message!("did.switched_off") },
                    name = found.name
                ))
            }
        }
    }
}

fn check_name(draft: &Draft, layer: Layer, name: &str) -> Result<()> {
    if name.is_empty() {
        bail!("error.name_needed");
    }
    if draft.report.hooks.all.iter().any(|found| found.layer == layer && found.name == name) {
        bail!("error.name_taken", name = name);
    }
    Ok(())
}

fn create(draft: &mut Draft, layer: Layer, hook: &Hook) -> Result<()> {
    check_name(draft, layer, &hook.name)?;
    let root = draft.layout().root(layer)?.join("hooks");
    let base = Some(kebab(&hook.name)).filter(|name| !name.is_empty()).unwrap_or_else(|| "hook".into());
    let folder = free_name(&base, '-', |name| draft.disk().kind(&root.join(name)) != Kind::Missing);
    draft.set_json(&root.join(folder).join(FILE_NAME), &[], hook.to_entry())
}
