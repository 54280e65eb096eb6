//! Changes to the variables of `~/.fermi/.env`.

use base::secrets::Secret;
use base::{Result, Text, bail, text};
use serde::Deserialize;
use ts_rs::TS;

use crate::Draft;

/// A change to one variable of Fermi's `.env`.
#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum EnvChange {
    /// Asks first if the name is in use.
    Add {
        name: String,
        #[ts(type = "string")]
        value: Secret,
    },
    Set {
        name: String,
        #[ts(type = "string")]
        value: Secret,
    },
    Remove {
        name: String,
    },
}

impl EnvChange {
    pub fn plan(&self, draft: &mut Draft) -> Result<Text> {
        match self {
            Self::Add { name, value } | Self::Set { name, value } => {
                let (name, value) = (name.trim(), value.expose().trim());
                if matches!(self, Self::Add { .. }) {
                    draft.ask_before_replacing(name, value)?;
                }
                draft.set_variable(name, value)?;
                Ok(text!("did.variable_set", name = name))
            }
            Self::Remove { name } => {
                let mut providers = draft.report.providers.all.iter().filter(|provider| provider.listed);
                if let Some(provider) = providers.find(|provider| provider.variable.as_ref() == Some(name)) {
                    bail!("error.variable_in_use", name = name, provider = provider.name);
                }
                draft.remove_variable(name)?;
                draft.cautions.push(text!("effect.deletes_variable", name = name));
                Ok(text!("did.removed", name = name))
            }
        }
    }
}
