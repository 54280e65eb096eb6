//! Saving and deleting a file that was opened as text.

use base::{Result, Text, bail, text};
use fermi::documents::editable_path;
use files::merge::{for_editing, keep_both, with_line_ends_of};
use serde::Deserialize;
use ts_rs::TS;

use crate::{Draft, agents};

/// A change to a whole file, from the text editor.
#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum DocumentChange {
    /// `base` is the text that the user began from. With `keep_both`, edits made meanwhile are joined with theirs.
    Save {
        id: String,
        base: String,
        text: String,
        keep_both: bool,
    },
    Delete {
        id: String,
    },
}

impl DocumentChange {
    pub fn plan(&self, draft: &mut Draft) -> Result<Text> {
        let (Self::Save { id, .. } | Self::Delete { id }) = self;
        let path = editable_path(&draft.report, id)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let Self::Save { base, text, keep_both: joins, .. } = self else {
            draft.delete(&path)?;
            draft.cautions.push(text!("effect.deletes", name = name));
            return Ok(text!("did.removed", name = name));
        };
        let stored = draft.text(&path)?;
        let theirs = for_editing(&stored);
        let text = match theirs == *base || theirs == *text || draft.overwrite {
            true => text.clone(),
            false if *joins => keep_both(base, text, &theirs),
            false => bail!("error.both_changed", file = path),
        };
        draft.write(&path, &with_line_ends_of(&stored, &text))?;
        agents::refuse_new_faults(draft)?;
        Ok(text!("did.edited", name = name))
    }
}
