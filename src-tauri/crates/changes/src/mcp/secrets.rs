//! Storing a server's secrets in `.env`.

use base::Result;
use base::spelling::variable_name;
use fermi::mcp::secrets::is_storable_secret;
use fermi::mcp::server::Server;
use files::jsonc::put;
use serde_json::Value;

use crate::Draft;

/// Puts a server's secret in `.env`, under a name made from the server's and the variable's.
pub(crate) fn store(draft: &mut Draft, server: &str, variable: &str, secret: &str) -> Result<String> {
    // The prefix keeps it from meaning anything to Fermi itself.
    let name = variable_name(&format!("MCP_{server}_{}", variable.trim_start_matches("MCP_")));
    draft.store_secret(&name, secret)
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
