use std::collections::HashMap;

use serde::Deserialize;
use ts_rs::TS;

use super::file::{EnvFile, is_name};
use crate::draft::Draft;
use crate::files::{js_trim, line_ending};
use crate::secrets::Secret;
use crate::spelling::free_name;
use crate::{Result, Text};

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
                draft.cautions.push(text!("effect.deletes_variable", name = name));
                Ok(text!("did.removed", name = name))
            }
        }
    }
}

impl Draft {
    fn env_file(&self) -> Result<EnvFile> {
        Ok(EnvFile { text: self.text(&self.layout().env_file())? })
    }

    /// What `.env` says after the steps so far.
    pub fn variable(&self, name: &str) -> Result<Option<String>> {
        Ok(self.env_file()?.get(name).map(str::to_owned))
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

    pub fn ask_before_replacing(&mut self, name: &str, value: &str) -> Result<()> {
        if self.env_file()?.get(name).is_some_and(|old| !old.is_empty() && old != value) {
            self.cautions.push(text!("effect.replaces_variable", name = name));
        }
        Ok(())
    }

    /// Gives the lines of these indexes a new text, keeping their indentation and their ends.
    pub fn rewrite_env_lines(&mut self, meant: &HashMap<usize, &str>) -> Result<()> {
        if meant.is_empty() {
            return Ok(());
        }
        let file = self.env_file()?;
        let newline = line_ending(&file.text);
        let rewritten = |(index, line): (usize, &str)| match meant.get(&index) {
            Some(meant) => line.replacen(js_trim(line), &meant.replace('\n', newline), 1),
            None => line.to_owned(),
        };
        self.write(&self.layout().env_file(), &file.lines().enumerate().map(rewritten).collect::<String>())
    }

    pub fn remove_variable(&mut self, name: &str) -> Result<()> {
        let file = self.env_file()?;
        if file.get(name).is_none() {
            Ok(())
        } else {
            self.write(&self.layout().env_file(), &file.without(name))
        }
    }

    /// Puts a secret in `.env` under a name that means nothing else yet, and returns that name.
    pub fn store_under_free_name(&mut self, wanted: &str, secret: &str) -> Result<String> {
        let (file, report) = (self.env_file()?, self.report.clone());
        let taken = |name: &str| match file.get(name) {
            Some(stored) => stored != secret,
            // Fermi would take a provider's variable as its own key.
            None => report.snapshot.shell.get(name).is_some() || report.providers.catalog.uses_variable(name),
        };
        let name = free_name(wanted, '_', taken);
        self.set_variable(&name, secret)?;
        Ok(name)
    }

    /// The same, returning `${NAME}`.
    pub fn store_secret(&mut self, wanted: &str, secret: &str) -> Result<String> {
        Ok(format!("${{{}}}", self.store_under_free_name(wanted, secret)?))
    }
}
