//! Reading a file within a limit.

use std::fs;
use std::io::Read;
use std::path::Path;

use base::error::At;
use base::{ErrorKind, Result, bail, error};

/// In bytes. Limits are stated in these.
pub const MEGABYTE: u64 = 1024 * 1024;
/// The largest text file that is read or written.
pub const TEXT_LIMIT: u64 = 8 * MEGABYTE;

/// Refuses pipes and devices before opening them, since reading one may never end.
pub fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path).at(path)?;
    if !metadata.is_file() {
        bail!("error.not_a_file", file = path);
    }
    if metadata.len() > limit {
        return Err(error!("error.too_large", file = path, megabytes = limit / MEGABYTE)
            .of_kind(ErrorKind::PastLimit));
    }
    // The kernel's own files say that they are empty, and reading some of them never ends.
    let limit = if metadata.len() == 0 { 0 } else { limit };
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    fs::File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)).at(path)?;
    Ok(bytes)
}

/// Also refuses text with a NUL in it. `path` is for the error.
pub fn utf8<'a>(path: &Path, bytes: &'a [u8]) -> Result<&'a str> {
    // UTF-16 with no byte-order mark is valid UTF-8 that is half NUL.
    let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    text.ok_or_else(|| error!("error.not_utf8", file = path).of_kind(ErrorKind::NotUtf8(path.to_owned())))
}
