//! Noticing what other programs did to the settings files, by comparing each with how it was last seen.

use std::path::{Path, PathBuf};

use base::Result;
use base::digest::digest;
use base::error::At;
use base::log::OrLog;
use base::secrets::Redactor;
use files::commit::write_own;
use files::{Content, Step, TEXT_LIMIT, is_named, read_limited};
use serde::{Deserialize, Serialize};

use super::record::{Kept, Record};
use super::{Entry, History, loss};
use crate::scrub::{Scrubbed, fingerprint};

#[derive(Serialize, Deserialize)]
pub(super) struct Seen {
    /// Of the whole file.
    fingerprint: String,
    text: Scrubbed,
}

impl History {
    pub(super) fn seen_folder(&self) -> PathBuf {
        self.folder.join("last-seen")
    }

    pub(super) fn seen_name(file: &Path) -> String {
        digest(file.as_os_str().as_encoded_bytes())
    }

    fn last_seen(&self, file: &Path) -> Option<Seen> {
        let stored = read_limited(&self.seen_folder().join(Self::seen_name(file)), 8 * TEXT_LIMIT).ok()?;
        serde_json::from_slice(&stored).ok()
    }

    pub(super) fn note_as_seen(&self, file: &Path, bytes: &[u8], redactor: &Redactor) -> Result<Scrubbed> {
        let seen =
            Seen { fingerprint: fingerprint(file, bytes), text: self.memory.scrub(file, bytes, redactor) };
        let path = self.seen_folder().join(Self::seen_name(file));
        write_own(&path, &serde_json::to_vec(&seen).map_err(std::io::Error::from).at(&path)?)?;
        self.seen.lock().insert(file.to_owned(), bytes.into());
        Ok(seen.text)
    }

    /// Notes our own edits as seen, so that they are not taken for another program's.
    pub(crate) fn confirm(&self, steps: &[Step], redactor: &Redactor) {
        for edit in
            steps.iter().filter_map(Step::as_edit).filter(|edit| is_named(&edit.path, "settings.json"))
        {
            let bytes = edit.after.as_ref().and_then(Content::bytes).unwrap_or_default();
            self.note_as_seen(&edit.path, bytes, redactor).or_log();
        }
    }

    pub(crate) fn is_behind(&self, file: &Path, redactor: &Redactor) -> bool {
        let now = read_limited(file, TEXT_LIMIT).unwrap_or_default();
        if self.seen.lock().get(file).is_some_and(|seen| **seen == now) {
            return false;
        }
        let is_seen = self.last_seen(file).is_some_and(|seen| seen.fingerprint == fingerprint(file, &now));
        if is_seen {
            // Should another program wipe the file, its secrets can then still be put back.
            self.memory.scrub(file, &now, redactor);
            self.seen.lock().insert(file.to_owned(), now.into());
        }
        !is_seen
    }

    /// Records how a settings file changed since it was last seen, and says whether it had. The lock must be held.
    pub(crate) fn catch_up(&self, file: &Path, redactor: &Redactor) -> bool {
        if !is_named(file, "settings.json") {
            return false;
        }
        let (then, now) = (self.last_seen(file), read_limited(file, TEXT_LIMIT).unwrap_or_default());
        let is_same = then.as_ref().is_some_and(|then| then.fingerprint == fingerprint(file, &now));
        // An empty file is one that is being written; what follows is the change.
        if is_same || (then.is_some() && now.is_empty() && file.exists()) {
            return false;
        }
        let (Some(after), Some(then)) = (self.note_as_seen(file, &now, redactor).or_log(), then) else {
            return false;
        };
        let [before_text, after_text] = [&then.text, &after].map(|text| text.with_gaps(file));
        let entry = Entry {
            files: vec![file.to_owned()],
            outside: true,
            lost: loss::lost_in(file, [&before_text, &after_text]),
            ..Entry::new(self.next_id(), redactor.message(&loss::summary(file, [&before_text, &after_text])))
        };
        let [before, after] = [(then.text, before_text), (after, after_text)]
            .map(|(text, whole)| (!whole.is_empty()).then_some(Kept::File { text, mode: None }));
        self.write(&entry, &[Record::Edit { path: file.to_owned(), before, after, own_folders: 0 }])
            .or_log()
            .is_some()
    }
}
