//! Asking the login shell for its environment.
#![cfg(unix)]

use fermi::{Shell, ShellState};
use services::shell::after_login;

use crate::sandbox::Sandbox;

/// Asks a shell that runs `script`, in which `$4` is our command. The app itself was started with `OWN`.
async fn ask(script: &str) -> Shell {
    let sandbox = Sandbox::empty().with("~/shell", format!("#!/bin/sh\n{script}\n"));
    sandbox.chmod("~/shell", 0o755);
    let program = sandbox.path("~/shell");
    let variables = [("SHELL", program.to_str().unwrap()), ("PATH", "/usr/bin:/bin"), ("OWN", "kept")];
    let own = Shell::new(variables.map(|(name, value)| (name.into(), value.into())), ShellState::Checking);
    after_login(&own, program.parent().unwrap()).await
}

#[tokio::test]
async fn the_environment_is_known_only_if_env_lists_it() {
    let listed = ask(r#"echo Welcome; export ADDED='a=b'; eval "$4""#).await;
    assert_eq!(listed.state, ShellState::Known);
    assert_eq!(listed.get("ADDED"), Some("a=b"));

    // As where `env` has no `-0`.
    let failed = ask(r#"eval "$(printf %s "$4" | sed 's/env -0/false/')""#).await;
    assert_eq!(failed.state, ShellState::Silent);
    assert_eq!(failed.get("OWN"), Some("kept"));
}
