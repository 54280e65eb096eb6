//! How much Fermi may do without asking.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Strictest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PermissionMode {
    ReadOnly,
    #[default]
    Reversible,
    Yolo,
}
