//! Web addresses.

use url::Url;

pub fn web_address(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| ["http", "https"].contains(&url.scheme()) && url.has_host())
}

pub fn is_web_address(text: &str) -> bool {
    web_address(text).is_some()
}
