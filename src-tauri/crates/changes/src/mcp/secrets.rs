//! Storing a server's secrets in `.env`.

use base::spelling::variable_name;
use base::{Result, secrets};
use fermi::mcp::secrets::{TOKEN_PREFIX, is_storable_secret};
use fermi::mcp::server::Server;
use files::jsonc::put;
use serde_json::Value;

use crate::Draft;

/// Puts a server's secret in `.env`, under a name made from the server's and the variable's.
pub(crate) fn store(draft: &mut Draft, server: &str, variable: &str, secret: &str) -> Result<String> {
    let name =
        variable_name(&format!("{TOKEN_PREFIX}{server}_{}", variable.trim_start_matches(TOKEN_PREFIX)));
    draft.store_secret(&name, secret)
}

/// Gives the secret to the missing token that `reference` names, so that the entry can stay as it is.
pub(super) fn supply(draft: &mut Draft, reference: &str, secret: &str) -> Result<bool> {
    let Some(name) = secrets::reference(reference).filter(|name| name.starts_with(TOKEN_PREFIX)) else {
        return Ok(false);
    };
    let is_missing = draft.variable(name)?.is_none() && draft.report.snapshot.shell.get(name).is_none();
    if is_missing {
        draft.set_variable(name, secret)?;
    }
    Ok(is_missing)
}

/// The entry with each secret that can live in `.env` moved there.
pub(crate) fn with_secrets_stored(draft: &mut Draft, name: &str, mut entry: Value) -> Result<Value> {
    let written = Server::read(&entry);
    let server = written.with_secrets_as_variables(|_| false);
    if server.args != written.args {
        put(&mut entry, &["args"], Some(server.args.into()));
    }
    for (variable, value) in server.env.iter().filter(|(variable, value)| is_storable_secret(variable, value))
    {
        put(&mut entry, &["env", variable], Some(store(draft, name, variable, value)?.into()));
    }
    Ok(entry)
}
