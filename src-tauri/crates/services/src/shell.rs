//! Asking the user's login shell for its environment, which an app started from an icon lacks.

use std::path::Path;
use std::time::Duration;

use base::platform::OS;
use fermi::{Shell, ShellState};
use files::TEXT_LIMIT;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};

use crate::process::{Process, Program};

const PATIENCE: Duration = Duration::from_secs(5);
const BEGIN: &str = "fermi-settings-environment";
const END: &str = "fermi-settings-end";

/// What a new terminal would have, starting from this environment.
pub async fn after_login(shell: &Shell, home: &Path) -> Shell {
    if !OS.asks_login_shell() {
        return Shell { state: ShellState::Known, ..shell.clone() };
    }
    match tokio::time::timeout(PATIENCE, ask(shell, home)).await {
        Ok(Some(variables)) => Shell::new(variables, ShellState::Known),
        _ => Shell { state: ShellState::Silent, ..shell.clone() },
    }
}

async fn ask(shell: &Shell, home: &Path) -> Option<Vec<(String, String)>> {
    // Profiles print greetings and leave agents running, so markers frame the answer.
    let script = format!(r"printf '\000{BEGIN}\000'; /usr/bin/env -0; printf '{END}\000'");
    let mut process = Process::start(&Program {
        file: shell.get("SHELL").unwrap_or("/bin/sh").into(),
        args: ["-l", "-i", "-c", &script].map(str::to_owned).into(),
        env: shell.variables.clone().into_iter().collect(),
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
            // Every shell exports something, so an empty list means that `env` failed.
            return (!variables.is_empty()).then_some(variables);
        }
        variables.extend(field.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())));
    }
}
