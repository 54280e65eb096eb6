//! Comments follow their value to another file.

use std::path::Path;

use base::secrets::TextKind;
use base::{Result, text};
use files::merge::carry;

use crate::Draft;

impl Draft {
    /// Gives the value at `keys` in `to` the comments that it has in `from`, which loses them unless this is a `copy`.
    /// Call it once the value is in `to`, and before it leaves `from`. A text in a list is its own key.
    pub(crate) fn carry_comments(&mut self, from: &Path, to: &Path, keys: &[&str], copy: bool) -> Result<()> {
        if from == to {
            return Ok(());
        }
        self.write_batch()?;
        let (source, destination) = (self.json(from)?, self.json(to)?);
        let is_shared = self.project_of(to).is_some();
        let secrets_in = |text: &str| self.redactor.find(text, TextKind::Configuration);
        // Some are known as secrets only by what stands around them, such as a flag on the line above.
        let known: Vec<&str> =
            secrets_in(&source.text).into_iter().map(|span| &source.text[span.range]).collect();
        let stays = |comment: &str| {
            is_shared
                && (!secrets_in(comment).is_empty() || known.iter().any(|secret| comment.contains(secret)))
        };
        let Some(carried) = carry(&source.text, &destination.text, keys, stays) else { return Ok(()) };
        if carried.left_some {
            self.notes.push(text!("effect.comment_stays", file = from));
        }
        self.write(to, &carried.destination)?;
        if copy { Ok(()) } else { self.write(from, &carried.source) }
    }
}
