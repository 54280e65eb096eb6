//! The `.sha256` file that goes with an archive.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use base::{Result, error};
use files::{MEGABYTE, read_limited};
use sha2::{Digest, Sha256};

pub(super) const LONGEST_LINE: usize = 1024;

/// Sixty-four hex digits, in lower case.
#[derive(PartialEq)]
pub(super) struct Checksum(String);

impl Checksum {
    /// Reads what `shasum` prints: the digits, then perhaps a name.
    pub(super) fn parse(bytes: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(bytes);
        let digits = text.trim_start_matches('\u{feff}').split_whitespace().next()?;
        (digits.len() == 64 && digits.chars().all(|c| c.is_ascii_hexdigit()))
            .then(|| Self(digits.to_lowercase()))
    }

    /// None if there is no such file. One that cannot be read is an error, since the user meant it to be checked.
    pub(super) fn beside(archive: &Path) -> Result<Option<Self>> {
        let file = archive.with_added_extension("sha256");
        if file.symlink_metadata().is_err() {
            return Ok(None);
        }
        let checksum = read_limited(&file, MEGABYTE).ok().and_then(|bytes| Self::parse(&bytes));
        checksum.map(Some).ok_or_else(|| error!("install.bad_checksum_file", file = file))
    }

    pub(super) async fn of(mut file: &File) -> io::Result<Self> {
        let mut hash = Sha256::new();
        file.rewind()?;
        while io::copy(&mut file.take(MEGABYTE), &mut hash)? > 0 {
            // Lets the job be stopped.
            tokio::task::yield_now().await;
        }
        Ok(Self(format!("{:x}", hash.finalize())))
    }
}
