//! Searching the official MCP registry.

use std::time::Duration;

use base::Result;
use fermi::Report;
use imports::mcp::registry::{RegistryPage, read_page};

use crate::net::{self, Net};

/// A search is known to take 25 seconds at times.
const PATIENCE: Duration = Duration::from_secs(60);

/// One page from the public MCP registry. `cursor` is the `next` of the page before.
pub async fn search(net: &Net, report: &Report, words: &str, cursor: Option<&str>) -> Result<RegistryPage> {
    let query = [
        ("limit", Some("30")),
        ("version", Some("latest")),
        ("search", Some(words.trim())),
        ("cursor", cursor),
    ];
    let query: Vec<_> = query
        .into_iter()
        .filter_map(|(name, value)| Some((name, value.filter(|value| !value.is_empty())?)))
        .collect();
    let request = net.get("https://registry.modelcontextprotocol.io/v0.1/servers").query(&query);
    let page = net::send_within(request, PATIENCE).await?.success()?;
    read_page(report, &page)
}
