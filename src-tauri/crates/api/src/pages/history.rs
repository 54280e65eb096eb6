//! The History page, and Undo.

use base::Result;
use changes::diff::FileDiff;
use changes::history::{Entry, VERSION, undo};
use changes::{Consent, Outcome};
use serde::Serialize;
use ts_rs::TS;

use crate::Context;

/// An entry, and what can be done with it.
#[derive(Serialize, TS)]
pub struct EntryView {
    #[serde(flatten)]
    pub entry: Entry,
    /// A newer version wrote it, so it can be neither shown nor undone.
    pub is_newer: bool,
}

/// Newest first.
pub fn history(Context { app, .. }: Context) -> Result<Vec<EntryView>> {
    let view = |entry: Entry| EntryView { is_newer: entry.version > VERSION, entry };
    Ok(app.config.history.entries().map(view).collect())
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
