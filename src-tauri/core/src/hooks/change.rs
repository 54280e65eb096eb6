use serde::Deserialize;
use ts_rs::TS;

use super::events::HookEvent;
use super::form::HookForm;
use super::{FILE_NAME, Hook};
use crate::draft::Draft;
use crate::env::file::is_name;
use crate::layered::{self, Standing};
use crate::spelling::{free_name, kebab};
use crate::{Layer, Result, Text};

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

impl Hook {
    /// Without the options that its event does not have.
    pub fn checked(&self) -> Result<Self> {
        let event =
            HookEvent::named(&self.event).ok_or_else(|| error!("fault.hook_event", value = self.event))?;
        let mut hook =
            Self { name: self.name.trim().into(), command: self.command.trim().into(), ..self.clone() };
        if hook.command.is_empty() {
            bail!("error.command_needed");
        }
        if !hook.env.keys().all(|name| is_name(name)) {
            bail!("error.variable_name");
        }
        if hook.timeout_ms.is_some_and(|timeout| !(1..=3_600_000).contains(&timeout)) {
            bail!(
                "error.bad_value",
                name = "timeoutMs",
                expected = text!("expected.number", min = 1, max = 3_600_000)
            );
        }
        hook.tool_names.retain(|_| event.fields.contains(&"toolName"));
        hook.agent_ids.retain(|_| event.fields.contains(&"agentId"));
        hook.fail_closed &= event.can_deny;
        Ok(hook)
    }

    /// The least that hides this hook. Fermi skips one with no command, even a disabled one.
    fn stub(&self) -> Self {
        Self {
            name: self.name.clone(),
            event: self.event.clone(),
            command: "true".into(),
            disabled: true,
            ..Self::default()
        }
    }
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
                let found = layered::editable(all, id)?;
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
                let found = layered::editable(all, id)?;
                let (hook, path) = (&found.details.hook, found.file.as_path());
                let is_stub = !found.hides.is_empty()
                    && hook.to_entry() == hook.stub().to_entry()
                    && draft.disk().list(found.folder())?.len() == 1;
                found.ask_if_only_shared(draft, *layer);
                match on {
                    true if is_stub => draft.delete(found.folder())?,
                    true => draft.remove_json(path, &["disabled"])?,
                    false if *layer > found.layer && found.standing == Standing::Loaded => {
                        create(draft, *layer, &hook.stub())?
                    }
                    false => draft.set_json(path, &["disabled"], true)?,
                }
                Ok(text!(if *on { "did.switched_on" } else { "did.switched_off" }, name = found.name))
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
    let folder =
        free_name(&base, '-', |name| draft.disk().kind(&root.join(name)) != crate::files::Kind::Missing);
    draft.set_json(&root.join(folder).join(FILE_NAME), &[], hook.to_entry())
}
