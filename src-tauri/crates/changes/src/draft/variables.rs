//! Drafting edits to `~/.fermi/.env`.

use std::collections::HashMap;

use base::spelling::free_name;
use base::{Result, bail, text};
use files::env::{EnvFile, is_name};
use files::{js_trim, line_ending};

use crate::Draft;
use crate::references::a_server_needs;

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

    pub(crate) fn ask_before_replacing(&mut self, name: &str, value: &str) -> Result<()> {
        if self.env_file()?.get(name).is_some_and(|old| !old.is_empty() && old != value) {
            self.cautions.push(text!("effect.replaces_variable", name = name));
        }
        Ok(())
    }

    /// Gives the lines of these indexes a new text, keeping their indentation and their ends.
    pub(crate) fn rewrite_env_lines(&mut self, meant: &HashMap<usize, &str>) -> Result<()> {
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

    pub(crate) fn remove_variable(&mut self, name: &str) -> Result<()> {
        let file = self.env_file()?;
        if file.get(name).is_none() {
            Ok(())
        } else {
            self.write(&self.layout().env_file(), &file.without(name))
        }
    }

    /// Puts a secret in `.env` under a name that means nothing else yet, and returns that name.
    pub(crate) fn store_under_free_name(&mut self, wanted: &str, secret: &str) -> Result<String> {
        let (file, report) = (self.env_file()?, self.report.clone());
        let taken = |name: &str| match file.get(name) {
            Some(stored) => stored != secret,
            // Fermi would take a provider's variable as its own key, and a server that waits for one would get it.
            None => {
                report.snapshot.shell.get(name).is_some()
                    || report.providers.catalog.uses_variable(name)
                    || a_server_needs(self, name)
            }
        };
        let name = free_name(wanted, '_', taken);
        self.set_variable(&name, secret)?;
        Ok(name)
    }

    /// The same, returning `${NAME}`.
    pub(crate) fn store_secret(&mut self, wanted: &str, secret: &str) -> Result<String> {
        Ok(format!("${{{}}}", self.store_under_free_name(wanted, secret)?))
    }
}
