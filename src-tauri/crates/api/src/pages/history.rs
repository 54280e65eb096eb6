//! The History page, and Undo.

use base::text::Arg;
use base::{Result, Text, text};
use changes::diff::FileDiff;
use changes::history::subject::Subject;
use changes::history::{Entry, VERSION, undo};
use changes::{Consent, Outcome};
use fermi::settings::table::SETTINGS;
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
    /// The summary, with settings called by their names.
    pub title: Text,
    pub subject: Option<Subject>,
}

/// Newest first. Only the first `described` get their subject, since each must be opened for it.
pub fn history(Context { app, .. }: Context, described: Option<usize>) -> Result<Vec<EntryView>> {
    let (history, report) = (&app.config.history, app.report());
    let view = |(index, entry): (usize, Entry)| EntryView {
        is_newer: entry.version > VERSION,
        title: with_labels(&entry.summary).unwrap_or_else(|| entry.summary.clone()),
        subject: (index < described.unwrap_or(0)).then(|| history.subject(&entry, &report)),
        entry,
    };
    Ok(history.entries().enumerate().map(view).collect())
}

/// An outside edit is recorded with the keys that it changed.
fn with_labels(summary: &Text) -> Option<Text> {
    let names = summary.args.get("names").filter(|_| summary.key == "did.outside_keys");
    let Arg::Plain(keys) = names? else { return None };
    let label = |key: &str| match SETTINGS.iter().find(|setting| setting.key == key) {
        Some(setting) => setting.label(),
        None => text!("word.verbatim", words = key),
    };
    let labels = keys.split(", ").map(label);
    let names = labels.reduce(|first, next| text!("compare.list", first = first, next = next))?;
    Some(text!("did.outside_keys", names = names))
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
