//! The Memory page.

use base::Result;
use fermi::memory::{self, Memory};

use crate::Context;

/// The files, and their text as Fermi joins it.
pub fn memory(Context { app, .. }: Context) -> Result<Memory> {
    let report = app.report();
    Ok(memory::load(&report.snapshot, &report.redactor, app.language()))
}
