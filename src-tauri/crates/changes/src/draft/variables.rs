//! Drafting edits to `~/.fermi/.env`.

use std::collections::HashMap;

use base::{Result, bail, text};
use files::env::{EnvFile, is_name};
use files::{js_trim, line_ending};

use crate::Draft;

impl Draft {
    pub(crate) fn env_file(&self) -> Result<EnvFile> {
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
}
