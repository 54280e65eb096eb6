//! The environment of the user's terminal.

use std::collections::HashMap;

use base::platform::OS;

/// How far the variables can be trusted to be those of the user's terminal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum ShellState {
    #[default]
    Known,
    Checking,
    /// The login shell did not answer, so this app's own environment stands in for it.
    Silent,
}

/// The environment that Fermi would be started in.
#[derive(Clone, Debug, Default)]
pub struct Shell {
    pub variables: HashMap<String, String>,
    pub state: ShellState,
}

impl Shell {
    pub fn new(variables: impl IntoIterator<Item = (String, String)>, state: ShellState) -> Self {
        Self {
            variables: variables.into_iter().map(|(name, value)| (OS.variable_key(&name), value)).collect(),
            state,
        }
    }

    pub fn of_process(state: ShellState) -> Self {
        let pairs = std::env::vars_os()
            .filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
        Self::new(pairs, state)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.variables.get(&OS.variable_key(name)).map(String::as_str)
    }
}
