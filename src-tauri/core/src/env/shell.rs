//! The environment of the user's terminal, which an app started from an icon lacks.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};

use crate::files::TEXT_LIMIT;
use crate::platform::OS;
use crate::process::{Process, Program};

const PATIENCE: Duration = Duration::from_secs(5);
const BEGIN: &str = "fermi-settings-environment";
const END: &str = "fermi-settings-end";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum ShellState {
    #[default]
    Known,
    Checking,
    /// The login shell did not answer, so this app's own environment stands in for it.
    Silent,
}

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

    /// What a new terminal would have, starting from this environment.
    pub async fn after_login(&self, home: &Path) -> Self {
        if !OS.asks_login_shell() {
            return Self { state: ShellState::Known, ..self.clone() };
        }
        match tokio::time::timeout(PATIENCE, self.ask(home)).await {
            Ok(Some(variables)) => Self::new(variables, ShellState::Known),
            _ => Self { state: ShellState::Silent, ..self.clone() },
        }
    }

    async fn ask(&self, home: &Path) -> Option<Vec<(String, String)>> {
        // Profiles print greetings and leave agents running, so markers frame the answer.
        let script = format!(r"printf '\000{BEGIN}\000'; /usr/bin/env -0; printf '{END}\000'");
        let mut process = Process::start(&Program {
            file: self.get("SHELL").unwrap_or("/bin/sh").into(),
            args: ["-l", "-i", "-c", &script].map(str::to_owned).into(),
            env: self.variables.clone().into_iter().collect(),
            folder: home.to_owned(),
        })
        .ok()?;
        drop(process.stdin());
        let mut fields = BufReader::new(process.stdout().take(TEXT_LIMIT)).split(0);
        while fields.next_segment().await.ok()?? != BEGIN.as_bytes() {}
        let mut variables = Vec::new();
        loop {
            let field = String::from_utf8_lossy(&fields.next_segment().await.ok()??).into_owned();
            if field == END {
                return Some(variables);
            }
            variables.extend(field.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())));
        }
    }
}
