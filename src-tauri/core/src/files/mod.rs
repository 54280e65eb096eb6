//! Reading files, editing their text, and the one place where they are written.

pub mod commit;
pub mod content;
pub mod disk;
pub mod jsonc;
pub mod merge;
mod node;
mod overlay;
pub mod step;
pub mod tree;
pub mod yaml;

use std::fs;
use std::io::Read;
use std::path::Path;

use serde::Serialize;
use ts_rs::TS;

use crate::Result;
use crate::error::At;
pub use content::Content;
pub use disk::Disk;
pub use node::Kind;
pub use step::{Edit, Move, Step};

pub const MEGABYTE: u64 = 1024 * 1024;
pub const TEXT_LIMIT: u64 = 8 * MEGABYTE;

/// Refuses pipes and devices before opening them, since reading one may never end.
pub fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path).at(path)?;
    if !metadata.is_file() {
        bail!("error.not_a_file", file = path);
    }
    if metadata.len() > limit {
        bail!("error.too_large", file = path, megabytes = limit / MEGABYTE);
    }
    // The kernel's own files say that they are empty, and reading some of them never ends.
    let limit = if metadata.len() == 0 { 0 } else { limit };
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    fs::File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)).at(path)?;
    Ok(bytes)
}

pub fn utf8<'a>(path: &Path, bytes: &'a [u8]) -> Result<&'a str> {
    // UTF-16 with no byte-order mark is valid UTF-8 that is half NUL.
    let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    text.ok_or_else(|| error!("error.not_utf8", file = path))
}

pub fn line_ending(text: &str) -> &'static str {
    if text.matches("\r\n").count() * 2 > text.matches('\n').count() { "\r\n" } else { "\n" }
}

/// JavaScript's `trim`, which Fermi uses and which also drops a byte-order mark.
pub fn js_trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

pub fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own == name)
}

pub fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "json")
}

/// Keys and tokens live in these, so their text is never shown or kept.
pub fn holds_credentials(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_sample = [".example", ".sample", ".template"].iter().any(|ending| name.ends_with(ending));
    name == ".env" || name == "oauth.json" || (name.starts_with(".env.") && !is_sample)
}

/// Both count from 1, and the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub fn of(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self { line: before.matches('\n').count() + 1, column: before[start..].chars().count() + 1 }
    }
}
