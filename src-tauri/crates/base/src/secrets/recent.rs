//! One change has a settings file searched by the guards, by history and by the next report. Once is enough.

use std::collections::VecDeque;
use std::sync::Mutex;

use super::recognise::{SecretSpan, TextKind};

/// A shorter text is searched in no time, and would push out the long ones.
const SHORTEST_KEPT: usize = 8 * 1024;
/// A file before and after a change.
const MOST_KEPT: usize = 2;

/// The long texts that were searched last, newest first.
pub(super) struct Recent(Mutex<VecDeque<(String, TextKind, Vec<SecretSpan>)>>);

impl Recent {
    pub(super) const fn new() -> Self {
        Self(Mutex::new(VecDeque::new()))
    }

    /// What `search` gives, which must depend on its arguments alone.
    pub(super) fn get(
        &self,
        text: &str,
        kind: TextKind,
        search: fn(&str, TextKind) -> Vec<SecretSpan>,
    ) -> Vec<SecretSpan> {
        if text.len() < SHORTEST_KEPT {
            return search(text, kind);
        }
        if let Ok(kept) = self.0.lock()
            && let Some((.., spans)) = kept.iter().find(|known| known.0 == text && known.1 == kind)
        {
            return spans.clone();
        }
        let spans = search(text, kind);
        if let Ok(mut kept) = self.0.lock() {
            kept.push_front((text.to_owned(), kind, spans.clone()));
            kept.truncate(MOST_KEPT);
        }
        spans
    }
}
