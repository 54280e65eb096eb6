//! The Fermi that is installed.

use base::Result;
use fermi::conversations::Conversation;
use services::installed::{self, Installation, Ran};

use crate::Context;

/// Where it is and which version, if there is one.
pub async fn installation(Context { app, .. }: Context<'_>) -> Result<Option<Installation>> {
    Ok(installed::installation(&*app.settled_report().await).await)
}

/// Has it repair its records of projects and conversations.
pub async fn repair_records(Context { app, .. }: Context<'_>) -> Result<Ran> {
    installed::repair_records(&*app.settled_report().await).await
}

/// The open project's latest conversations.
pub fn conversations(Context { app, .. }: Context) -> Result<Vec<Conversation>> {
    Ok(fermi::conversations::recent(&app.report()))
}
