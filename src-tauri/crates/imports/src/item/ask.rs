//! A value that only the user can give.

use base::Text;
use serde::Serialize;
use ts_rs::TS;

/// A value that the user types.
#[derive(Clone, Serialize, TS)]
pub struct Ask {
    pub id: String,
    pub label: Text,
    pub default: String,
    pub required: bool,
    /// The answer is a secret.
    pub hidden: bool,
}
