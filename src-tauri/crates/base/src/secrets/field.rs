//! Forms that edit text with a secret in it, without the window ever holding the secret.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::redact::MARK;
use crate::{Result, bail, error};

/// A form's value that may hold a secret, which the window is never sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub enum Field {
    Typed(String),
    /// It was not retyped, so what stands at the place `keep` of the item being edited stays.
    Kept {
        keep: String,
        shown: String,
    },
}

impl Default for Field {
    fn default() -> Self {
        Self::Typed(String::new())
    }
}

impl Field {
    pub fn shown(&self) -> &str {
        let (Self::Typed(shown) | Self::Kept { shown, .. }) = self;
        shown
    }

    /// `stored` gives what stands at a place.
    pub fn text<'a>(&'a self, stored: impl FnOnce(&str) -> Option<&'a String>) -> Result<String> {
        match self {
            Self::Typed(text) if text.contains(MARK) => bail!("error.hidden_part"),
            Self::Typed(text) => Ok(text.clone()),
            Self::Kept { keep, .. } => stored(keep).cloned().ok_or_else(|| error!("error.item_gone")),
        }
    }
}

/// Makes the fields of one form, no two kept ones looking the same.
#[derive(Default)]
pub struct FieldMaker {
    counts: HashMap<String, usize>,
}

impl FieldMaker {
    /// `shown` is `text` as it may be seen.
    pub fn field(&mut self, place: String, text: &str, mut shown: String) -> Field {
        if !shown.contains(MARK) && shown == text {
            return Field::Typed(shown);
        }
        let count = self.counts.entry(shown.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 {
            shown = shown.replacen('›', &format!("·{count}›"), 1);
        }
        Field::Kept { keep: place, shown }
    }
}
