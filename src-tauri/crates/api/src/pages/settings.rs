//! The General page.

use base::Result;
use fermi::compare::{self, Row};

use crate::Context;

/// The settings that are one value each.
pub fn general(Context { app, .. }: Context) -> Result<Vec<Row>> {
    Ok(compare::rows(&app.report(), true))
}
