//! The Permissions page.

use base::Result;
use fermi::agents::template::tool_names;
use fermi::permissions::FoundRule;

use crate::Context;

/// The rules, and the tools that one can name.
pub fn rules(Context { app, .. }: Context) -> Result<(Vec<FoundRule>, Vec<&'static str>)> {
    Ok((app.report().rules.all.clone(), tool_names().collect()))
}
