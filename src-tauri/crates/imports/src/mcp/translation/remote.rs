//! A server at an address, reached directly or through the `mcp-remote` bridge.

use base::address::web_address;
use base::spelling::variable_name;
use base::{Text, text};
use fermi::mcp::secrets::is_storable_secret;
use fermi::mcp::server::{Server, Transport};
use indexmap::IndexMap;
use serde_json::Value;
use url::Url;

use super::Translation;
use super::fields::headers_of;

impl Translation<'_> {
    /// Fermi connects by itself only over SSE with no headers. All else goes through the bridge.
    pub(super) fn take_remote(&mut self, entry: &Value, url: &str) -> Result<(), Text> {
        let stated =
            [&entry["type"], &entry["transportType"], &entry["transport"]["type"], &entry["transport"]];
        let kind = stated.iter().find_map(|kind| kind.as_str()).unwrap_or_default().to_lowercase();
        let url = self.fill(url.trim(), "");
        let (address, headers) = (web_address(&url), headers_of(entry));
        if address.is_none() && !url.contains("${") {
            return Err(text!("import.not_http"));
        }
        let looks_like_sse =
            url.split(['?', '#']).next().is_some_and(|path| path.trim_end_matches('/').ends_with("/sse"));
        let is_unstated = ["", "remote"].contains(&kind.as_str()) && entry["httpUrl"].is_null();
        let is_sse = kind == "sse" || (is_unstated && looks_like_sse);
        let direct = Server { transport: Transport::Sse, url: url.clone(), ..self.server.clone() };
        if is_sse && headers.is_empty() && (address.is_none() || direct.fault().is_none()) {
            if entry["transport"] != "sse" {
                self.note(text!("import.sse"));
            }
            self.server = direct;
        } else {
            self.take_bridge(url, kind == "sse", headers);
        }
        Ok(())
    }

    fn take_bridge(&mut self, url: String, only_sse: bool, headers: IndexMap<String, String>) {
        self.note(text!("import.bridge"));
        let is_local = |url: &Url| ["localhost", "127.0.0.1"].contains(&url.host_str().unwrap_or_default());
        let is_unencrypted =
            url.starts_with("http://") && !web_address(&url).is_some_and(|url| is_local(&url));
        let mut args = vec!["-y".to_owned(), "mcp-remote".to_owned(), url];
        if is_unencrypted {
            args.push("--allow-http".into());
        }
        if only_sse {
            args.extend(["--transport".into(), "sse-only".into()]);
        }
        for (header, value) in headers {
            let mut value = self.fill_but_for_variables(&value, &header);
            // The bridge fills in variables itself, which keeps secrets off its command line.
            if value.contains("${input:") || is_storable_secret(&header, &value) {
                let variable = variable_name(&header);
                self.server.env.insert(variable.clone(), value);
                value = format!("${{{variable}}}");
            }
            args.extend(["--header".to_owned(), format!("{header}:{value}")]);
        }
        (self.server.command, self.server.args) = ("npx".into(), args);
    }
}
