//! The Memory page.

use base::Result;
use fermi::memory::{self, Memory};

use crate::Context;

/// The files, and their text as Fermi joins it.
pub fn memory(Context { app, .. }: Context) -> Result<Memory> {
    Ok(memory::load(&app.report().snapshot, app.language()))
}
