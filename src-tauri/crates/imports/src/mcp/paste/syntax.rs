//! Parsing settings, as files hold them and as READMEs sketch them.

use base::{Error, Result, Text, error, text};
use files::jsonc::parse_object;
use files::{Position, yaml};
use serde_json::Value;

use super::no_servers;
use crate::matching::pattern;

pub(super) fn straighten(text: &str) -> String {
    text.replace(['“', '”'], "\"").replace(['‘', '’'], "'").replace(['\u{a0}', '\u{3000}'], " ")
}

fn broken(position: Position, cause: Text) -> Error {
    error!("error.bad_source", line = position.line, column = position.column, cause = cause)
}

/// JSON, some members of a JSON object, or TOML.
pub(super) fn parse(text: &str) -> Result<Value> {
    if pattern!(r"(?m)^[ \t]*\[+mcp_?[sS]ervers|^mcp_servers *[=.]").is_match(text) {
        let at = |error: toml::de::Error| Position::of(text, error.span().map_or(0, |span| span.start));
        return toml::from_str(text)
            .or_else(|error| toml::from_str(&straighten(text)).map_err(|_| error))
            .map_err(|error| broken(at(error), text!("syntax.unexpected")));
    }
    let read = |text: &str| {
        parse_object(text, true).or_else(|fault| {
            fault.mended.clone().filter(|mended| mended.certain).map(|mended| mended.value).ok_or(fault)
        })
    };
    read(text).or_else(|fault| {
        let is_toml_without_servers = || toml::from_str::<Value>(text).is_ok();
        read(&format!("{{{text}\n}}")).map_err(|_| {
            if is_toml_without_servers() { no_servers() } else { broken(fault.position, fault.cause) }
        })
    })
}

/// Also a list, which becomes the member with no name, YAML, and JSON with the gaps and choices that a README leaves in it.
pub(super) fn parse_loosely(text: &str) -> Result<Value> {
    parse(text).or_else(|fault| {
        if pattern!(r"^[A-Za-z_]+:\s*\n").is_match(text.trim_start()) {
            return yaml::parse(&straighten(text))
                .map_err(|own| own.position.map_or(fault, |position| broken(position, own.cause)));
        }
        let mut sketch = text.to_owned();
        for (slip, meant) in [
            (pattern!(r"(?m)^\s*(?:\.{3}|…|#).*$"), ""),
            (pattern!(r"([,{\[])\s*(?:\.{3}|…)\s*,?"), "$1"),
            (pattern!(r#"(?m)([",\]}{\[])[ \t]+#[^"\n]*$"#), "$1"),
            (pattern!(r#"(?m)(":\s*)<?([A-Za-z]+(?: ?\| ?[A-Za-z]+)+)>?(\s*[,}]|\s*$)"#), "$1\"<$2>\"$3"),
            (pattern!(r#"(?m)(":\s*|^\s*)(<[^<>"\n]+>)"#), "$1\"$2\""),
            (pattern!(r#"(?s)^(\s*"[A-Za-z_]+"\s*:\s*)\[(\s*"[^"]+"\s*:.*)\]\s*,?\s*$"#), "$1{$2}"),
            (pattern!(r"(?s)^\s*(\[\s*\{.*\])\s*$"), "{\"\": $1}"),
            (pattern!(r"\}\s*[,;]\s*$"), "}"),
        ] {
            sketch = slip.replace_all(&sketch, meant).into_owned();
        }
        parse(&sketch).or_else(|_| parse(&straighten(&sketch))).map_err(|_| fault)
    })
}

/// JSON that was an argument, with the quotes that Windows shells need.
pub(super) fn parse_argument(text: &str) -> Result<Value> {
    let unquoted = || text.replace("\"\"\"", "\"").replace("\\\"", "\"");
    let exactly = |text: &str| parse_object(text, true).ok();
    exactly(text).or_else(|| exactly(&unquoted())).map_or_else(|| parse_loosely(text), Ok)
}
