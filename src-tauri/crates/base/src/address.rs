//! Web addresses.

use url::Url;

/// Parses only http and https addresses that have a host.
pub fn web_address(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| ["http", "https"].contains(&url.scheme()) && url.has_host())
}

/// Whether [`web_address`] accepts it.
pub fn is_web_address(text: &str) -> bool {
    web_address(text).is_some()
}
