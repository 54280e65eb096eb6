//! What a server does, in words for someone who does not read command lines.

use base::address::web_address;
use base::secrets::Redactor;
use base::{Text, text};
use fermi::mcp::server::{Server, Transport};
use serde::{Deserialize, Serialize};

use super::gallery;
use super::programs::{is_shell, launched, published_package};
use crate::matching::pattern;

const TOOLS_NAMED: usize = 4;
const TOOLS_KEPT: usize = 500;
const LONGEST_NAME: usize = 128;

/// What is kept of the tools that a test listed.
#[derive(Clone, Serialize, Deserialize)]
pub struct ListedTools {
    count: usize,
    first: Vec<String>,
}

impl ListedTools {
    /// An overlong name is left out, since a rule for part of it would match nothing.
    pub fn new<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> Self {
        let count = names.len();
        let first = names.filter(|name| name.len() <= LONGEST_NAME).take(TOOLS_KEPT).map(str::to_owned);
        Self { count, first: first.collect() }
    }

    pub fn names(&self) -> &[String] {
        &self.first
    }

    fn sentence(&self) -> Option<Text> {
        let names: Vec<String> =
            self.first.iter().take(TOOLS_NAMED).map(|name| name.replace(['_', '-'], " ")).collect();
        let more = if self.count > names.len() { ", …" } else { "" };
        (!names.is_empty())
            .then(|| text!("mcp.does.tools", count = self.count, names = names.join(", ") + more))
    }
}

/// The most telling of: its card's sentence, the tools that it listed, and where it runs.
/// `None` for an entry that names nothing to run.
pub fn summary(server: &Server, listed: Option<&ListedTools>, redactor: &Redactor) -> Option<Text> {
    gallery::sentence(server)
        .or_else(|| listed.and_then(ListedTools::sentence))
        .or_else(|| place(server, redactor))
}

fn place(server: &Server, redactor: &Redactor) -> Option<Text> {
    // A part that is missing from the redacted whole is a secret.
    let shown = server.shown_target(redactor);
    let is_program = server.transport == Transport::Stdio && !server.command.is_empty();
    let address = match published_package(server) {
        Some("mcp-remote") => server.args.iter().find_map(|word| web_address(word)),
        _ if is_program => None,
        _ => web_address(&server.url),
    };
    if let Some(address) = address {
        let host = address.host_str().filter(|host| shown.to_lowercase().contains(host))?;
        return Some(text!("mcp.does.online", host = host));
    }
    let started = launched(&server.command, &server.args).filter(|_| !is_shell(&server.command));
    let words = started.map(|index| &server.args[index]).into_iter().chain([&server.command]);
    let name = words
        .map(
            |word| if word.starts_with('@') { word } else { word.rsplit(['/', '\\']).next().unwrap_or(word) },
        )
        .find(|name| pattern!(r"^[\w@][\w@./:+-]*$").is_match(name) && shown.contains(name))
        .or_else(|| shown.split_whitespace().next());
    name.filter(|_| is_program).map(|name| text!("mcp.does.program", name = name))
}
