//! Secrets that a change takes out of Fermi's files, and that history therefore cannot give back.

use base::{Text, text};
use fermi::Report;
use files::step::net;
use files::{Content, Edit, Step, holds_credentials};

use crate::Draft;
use crate::scrub::text_kind_of;

fn text_of(side: &Option<Content>) -> &str {
    side.as_ref().and_then(Content::bytes).and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or_default()
}

/// One for each such file. The changes to a file of keys say so themselves.
pub(super) fn notes(draft: &Draft, after: &Report) -> Vec<Text> {
    let steps = net(draft.steps());
    let edits: Vec<&Edit> = steps.iter().filter_map(Step::as_edit).collect();
    let is_kept = |secret: &str| {
        // A JSON file spells it with escapes that `.env` does not have.
        let plain = serde_json::from_str(&format!("\"{secret}\"")).unwrap_or_else(|_| secret.to_owned());
        after.variables.file.assignments().any(|(_, value)| value.contains(&plain))
            || edits.iter().any(|edit| text_of(&edit.after).contains(secret))
    };
    let loses_one = |edit: &&&Edit| {
        let before = text_of(&edit.before);
        let removed = draft.redactor.gained(text_of(&edit.after), before, text_kind_of(&edit.path));
        removed.into_iter().any(|span| !is_kept(&before[span.range]))
    };
    let losing = edits.iter().filter(|edit| !holds_credentials(&edit.path)).filter(loses_one);
    losing.map(|edit| text!("effect.secret_not_kept", file = edit.path)).collect()
}
