use serde::Deserialize;
use ts_rs::TS;

use super::file::{EnvFile, is_name};
use crate::files::Draft;
use crate::spelling::free_name;
use crate::{Result, Text};

#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum EnvChange {
    Set { name: String, value: String },
    Remove { name: String },
}

impl EnvChange {
    pub fn plan(&self, draft: &mut Draft) -> Result<Text> {
        match self {
            Self::Set { name, value } => {
                draft.set_variable(name.trim(), value.trim())?;
                Ok(text!("did.variable_set", name = name.trim()))
            }
            Self::Remove { name } => {
                match draft
                    .report
                    .providers
                    .all
                    .iter()
                    .find(|provider| provider.listed && provider.variable.as_ref() == Some(name))
                {
                    Some(provider) => bail!("error.variable_in_use", name = name, provider = provider.name),
                    None => draft.remove_variable(name)?,
                }
                draft.cautions.push(text!("effect.deletes", name = name));
                Ok(text!("did.removed", name = name))
            }
        }
    }
}

impl Draft {
    fn env_file(&self) -> Result<EnvFile> {
        Ok(EnvFile { text: self.text(&self.layout().env_file())? })
    }

    pub fn set_variable(&mut self, name: &str, value: &str) -> Result<()> {
        if !is_name(name) {
            bail!("error.variable_name");
        }
        if value.contains(['\n', '\r', '\0']) {
            bail!("error.variable_lines", name = name);
        }
        self.write(&self.layout().env_file(), &self.env_file()?.with(name, value))
    }

    pub fn remove_variable(&mut self, name: &str) -> Result<()> {
        let file = self.env_file()?;
        if file.get(name).is_none() {
            Ok(())
        } else {
            self.write(&self.layout().env_file(), &file.without(name))
        }
    }

    /// Puts a secret in `.env` under a name that means nothing else yet, and returns `${NAME}`.
    pub fn store_secret(&mut self, wanted: &str, secret: &str) -> Result<String> {
        let (file, report) = (self.env_file()?, self.report.clone());
        let taken = |name: &str| match file.get(name) {
            Some(stored) => stored != secret,
            // Fermi would take a provider's variable as its own key.
            None => report.snapshot.shell.get(name).is_some() || report.providers.catalog.uses_variable(name),
        };
        let name = free_name(wanted, '_', taken);
        self.set_variable(&name, secret)?;
        Ok(format!("${{{name}}}"))
    }
}
