//! API keys as people paste them.

use std::sync::LazyLock;

use base::{Result, bail, message};
use regex::Regex;

/// The key itself, without what came along from a web page, a shell profile or a header.
pub fn clean(pasted: &str) -> Result<String> {
    static LEAD_IN: LazyLock<Regex> = LazyLock::new(|| {
        let assignment = r"(?:(?:export|set) +|\$env:)?[A-Z][A-Z0-9]*_[A-Z0-9_]* *= *";
        let header = r"(?i-u:authorization: *|x-api-key: *|bearer +)";
        Regex::new(&format!("^(?:{assignment}|{header})")).expect("valid pattern")
    });
    let is_wrapping = |c: char| c.is_whitespace() || "\"'`“”‘’\u{feff}\u{200b}".contains(c);
    let mut key = pasted.trim_matches(is_wrapping);
    while let Some(lead_in) = LEAD_IN.find(key) {
        key = key[lead_in.end()..].trim_matches(is_wrapping);
    }
    let fault = match key {
        "" => message!("error.key_empty"),
        _ if key.contains(['\n', '\r']) => message!("error.key_lines"),
        _ if key.contains(['…', '•', '*']) || key.contains("...") => message!("error.key_shortened"),
        _ if key.contains(char::is_whitespace) => message!("error.key_spaces"),
        _ if key.contains("://") => message!("error.key_is_url"),
        _ if key.starts_with(['$', '<']) => message!("error.key_placeholder"),
        _ if !key.chars().all(|c| c.is_ascii_graphic()) || key.contains(['"', '\'']) => {
            message!("error.key_characters")
        }
        _ if key.len() > 4096 => message!("error.key_long"),
        _ => return Ok(key.to_owned()),
    };
    bail!(fault)
}
