//! Which of a server's secrets could live in `.env`.

use base::secrets::{is_secret, is_secret_name};
use base::spelling::{free_name, variable_name};
use files::env::is_name;

use super::server::Server;

const CONTAINER_TOOLS: [&str; 5] = ["docker", "podman", "nerdctl", "finch", "container"];

/// Keeps the name of a token that we store from meaning anything to Fermi itself.
pub const TOKEN_PREFIX: &str = "MCP_";

/// A secret that can move to `.env`: one line, with no reference in it.
pub fn is_storable_secret(variable: &str, value: &str) -> bool {
    !value.contains(['\n', '\r']) && !value.contains("${") && is_secret(variable, value)
}

impl Server {
    /// Turns the arguments that hold a secret into variables, where the program can take it that way:
    /// `docker run -e NAME=value`, and the headers of the `mcp-remote` bridge. `is_marked` names more secrets.
    pub fn with_secrets_as_variables(&self, is_marked: impl Fn(&str) -> bool) -> Self {
        let program = self.command.rsplit(['/', '\\']).next().unwrap_or_default().trim_end_matches(".exe");
        let is_bridge = self.is_bridge();
        let is_hidden = |name: &str, value: &str| is_storable_secret(name, value) || is_marked(value);
        let mut server = self.clone();
        for (index, arg) in self.args.iter().enumerate() {
            let flag = index.checked_sub(1).map_or("", |before| self.args[before].as_str());
            let passed = match ["--env=", "-e="].iter().find_map(|lead| arg.strip_prefix(lead)) {
                None if ["-e", "--env"].contains(&flag) => Some(arg.as_str()),
                attached => attached,
            };
            let is_free =
                |server: &Self, name: &str, value: &str| server.env.get(name).is_none_or(|own| own == value);
            if let Some((name, value)) = passed.and_then(|passed| passed.split_once('='))
                && CONTAINER_TOOLS.contains(&program)
                && is_name(name)
                && is_hidden(name, value)
                && is_free(&server, name, value)
            {
                server.args[index].truncate(arg.len() - value.len() - 1);
                server.env.insert(name.to_owned(), value.to_owned());
            } else if let Some((header, value)) =
                arg.split_once(':').map(|(header, value)| (header, value.trim()))
                && is_bridge
                && flag == "--header"
                && is_hidden(header, value)
            {
                // The name has to say that it is a secret, for the value to be stored as one.
                let base = variable_name(header) + if is_secret_name(header) { "" } else { "_SECRET" };
                let name = free_name(&base, '_', |name| !is_free(&server, name, value));
                server.args[index] = format!("{header}:${{{name}}}");
                server.env.insert(name, value.to_owned());
            }
        }
        server
    }

    pub(crate) fn has_storable_secret(&self) -> bool {
        let env = self.with_secrets_as_variables(|_| false).env;
        env.iter().any(|(variable, value)| is_storable_secret(variable, value))
    }
}
