//! The other variables of `~/.fermi/.env`.

use base::Result;

use crate::Context;

/// The real value, which the user has asked to see.
pub fn reveal_variable(Context { app, .. }: Context, name: String) -> Result<Option<String>> {
    Ok(app.report().variables.file.get(&name).map(str::to_owned))
}
