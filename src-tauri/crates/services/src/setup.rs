//! Writing a saved setup where the user asked for it.

use std::io::Write;
use std::path::Path;

use base::Result;
use base::error::At;

/// Whole or not at all, and for its owner alone.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path)).at(path)?;
    file.write_all(bytes).and_then(|()| file.as_file().sync_all()).at(path)?;
    file.persist(path).map(drop).map_err(|failure| failure.error).at(path)
}
