//! The Fermi that is installed.

use base::Result;
use services::installed::{self, Conversation, FermiCommand, Installation, Ran};

use crate::Context;

/// Where it is and which version, if there is one.
pub async fn installation(Context { app, .. }: Context<'_>) -> Result<Option<Installation>> {
    Ok(installed::installation(&*app.settled_report().await).await)
}

/// Runs one of its own commands.
pub async fn run_fermi(Context { app, .. }: Context<'_>, command: FermiCommand) -> Result<Ran> {
    installed::run_command(&*app.settled_report().await, command).await
}

/// The open project's latest conversations.
pub async fn conversations(Context { app, .. }: Context<'_>) -> Result<Vec<Conversation>> {
    installed::conversations(&*app.settled_report().await).await
}
