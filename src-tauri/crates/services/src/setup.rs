//! Writing a saved setup where the user asked for it.

use std::io::Write;
use std::path::Path;

use base::Result;
use base::error::At;
use base::platform::{self, OWNER_ONLY};

/// Whole or not at all, and for its owner alone.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let create = |temporary: &Path| platform::create(temporary, Some(OWNER_ONLY));
    let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(path), create).at(path)?;
    file.write_all(bytes).and_then(|()| file.as_file().sync_all()).at(path)?;
    file.into_temp_path().persist(path).map_err(|failure| failure.error).at(path)
}
