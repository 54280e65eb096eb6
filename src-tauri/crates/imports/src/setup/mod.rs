//! A saved setup: one versioned file.

use std::path::Path;

use base::Result;
use base::secrets::Secret;
use fermi::Report;

use crate::item::Item;

pub fn read(_: &Report, _: &Path, _: Option<&Secret>) -> Result<Vec<Item>> {
    Ok(Vec::new())
}

pub fn has_keys(_: &Path) -> Result<bool> {
    Ok(false)
}
