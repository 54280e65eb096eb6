//! The History page, and Undo.

use base::Result;
use changes::diff::FileDiff;
use changes::history::{Entry, undo};
use changes::{Consent, Outcome};

use crate::Context;

/// Newest first.
pub fn history(Context { app, .. }: Context) -> Result<Vec<Entry>> {
    Ok(app.config.history.entries().collect())
}

/// What one entry changed.
pub fn history_diff(Context { app, .. }: Context, id: String) -> Result<Vec<FileDiff>> {
    app.config.history.diffs(&id, &app.report())
}

/// Takes one entry back.
pub fn undo(Context { app, .. }: Context, id: String, consent: Consent) -> Result<Outcome> {
    let history = &app.config.history;
    app.change(consent, |draft| undo::undo(draft, history, &history.entry(&id)?))
}

/// For the command line: takes back the newest change of ours that still stands.
pub fn undo_latest(Context { app, .. }: Context, consent: Consent) -> Result<Outcome> {
    app.change(consent, |draft| undo::latest(draft, &app.config.history))
}

/// Empties the trash too.
pub fn clear_history(Context { app, .. }: Context) -> Result<()> {
    app.config.clear_history()
}
