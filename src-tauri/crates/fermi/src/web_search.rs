//! The services that Fermi searches the web with, for models that cannot search by themselves.

use base::{Result, error};

use crate::variables::Variables;

/// A search service that takes a key.
pub struct SearchService {
    pub name: &'static str,
    pub variable: &'static str,
    pub keys_page: &'static str,
    /// A GET that needs the key and costs nothing. The others can be tried only by paying for a search.
    pub check: Option<&'static str>,
}

/// Fermi uses the first that has a key, and no other even if that one fails.
pub static SERVICES: [SearchService; 4] = [
    SearchService {
        name: "Serper",
        variable: "SERPER_API_KEY",
        keys_page: "https://serper.dev",
        check: None,
    },
    SearchService {
        name: "Tavily",
        variable: "TAVILY_API_KEY",
        keys_page: "https://tavily.com",
        check: Some("https://api.tavily.com/usage"),
    },
    SearchService { name: "Exa", variable: "EXA_API_KEY", keys_page: "https://exa.ai", check: None },
    SearchService {
        name: "Brave Search",
        variable: "BRAVE_SEARCH_API_KEY",
        keys_page: "https://brave.com/search/api/",
        check: None,
    },
];

/// The service whose key is in this variable.
pub fn service(variable: &str) -> Result<&'static SearchService> {
    SERVICES.iter().find(|service| service.variable == variable).ok_or_else(|| error!("error.bad_request"))
}

/// With none, Fermi tries the free searches of Exa, Parallel and DuckDuckGo in turn.
pub fn in_use(variables: &Variables) -> Option<&'static SearchService> {
    SERVICES.iter().find(|service| variables.value(service.variable).is_some())
}
