//! Saving and deleting a file that was opened as text.

use base::{Result, Text, bail, text};
use fermi::documents::editable_path;
use files::merge::{Winner, for_editing, with_line_ends_of};
use serde::Deserialize;
use ts_rs::TS;

use crate::{Draft, agents, clashes};

/// A change to a whole file, from the text editor.
#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum DocumentChange {
    /// `base` is the text that the user began from. Edits made meanwhile are joined with theirs, unless they clash.
    Save {
        id: String,
        base: String,
        text: String,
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
        let Self::Save { base, text, .. } = self else {
            draft.delete(&path)?;
            draft.cautions.push(text!("effect.deletes", name = name));
            return Ok(text!("did.removed", name = name));
        };
        let stored = draft.text(&path)?;
        let theirs = for_editing(&stored);
        if *text == theirs {
            return Ok(text!("did.edited", name = name));
        }
        // A slip is reported where the user can see it: in their own text, and not in a merged one.
        Draft::check_parses(&path, text)?;
        let merged = clashes::merged(&path, [base, text, &theirs], Winner::Mine);
        if !merged.clashes.is_empty() && !draft.overwrite {
            bail!("error.both_changed", file = path);
        }
        if merged.text != *text {
            draft.notes.push(text!("effect.merged"));
        }
        draft.write(&path, &with_line_ends_of(&stored, &merged.text))?;
        agents::refuse_new_faults(draft)?;
        Ok(text!("did.edited", name = name))
    }
}
