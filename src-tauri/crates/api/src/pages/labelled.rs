//! Values that the window offers but does not interpret.

use base::Text;
use serde::Serialize;
use ts_rs::TS;

/// A value as Fermi spells it, and our words for it.
#[derive(Serialize, TS)]
pub struct Labelled {
    pub value: String,
    pub label: Text,
}

impl Labelled {
    pub(super) fn new(value: &str, label: Text) -> Self {
        Self { value: value.to_owned(), label }
    }
}
