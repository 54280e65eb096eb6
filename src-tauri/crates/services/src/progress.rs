//! How far a slow job has come.

use serde::Serialize;
use ts_rs::TS;

/// What a slow job has to say before it ends.
#[derive(Clone, Serialize, TS)]
#[serde(tag = "step", rename_all = "snake_case")]
pub enum Progress {
    Browser { url: String },
    Code { code: String, url: String },
    Listing,
    Downloaded { bytes: u64, total: Option<u64> },
    Unpacking,
    Output { line: String },
}

/// What a job calls to say how far it is.
pub type Reporter<'a> = &'a dyn Fn(Progress);
