//! How much Fermi may do without asking.

use serde::Deserialize;

/// Strictest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PermissionMode {
    ReadOnly,
    #[default]
    Reversible,
    Yolo,
}
