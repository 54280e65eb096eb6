//! Reading another tool's settings file as a value.

use std::path::Path;

use base::{Result, error, text};
use fermi::Report;
use files::jsonc::parse_object;
use files::{MEGABYTE, Position, is_json, read_limited, utf8};
use serde_json::Value;

/// Claude Code keeps its history of prompts in the file that lists its servers.
const STATE_LIMIT: u64 = 256 * MEGABYTE;

/// A tool's JSON or TOML file. One that is not there holds nothing.
pub(crate) fn read(report: &Report, path: &Path) -> Result<Value> {
    if !path.exists() {
        return Ok(Value::Null);
    }
    report.snapshot.refuse(path, report.snapshot.way_out(path))?;
    let bytes = read_limited(path, STATE_LIMIT)?;
    let text = trimmed_keeping_lines(utf8(path, &bytes)?);
    let parsed = match is_json(path) {
        _ if text.is_empty() => Ok(Value::Null),
        true => parse_object(text, true).map_err(|fault| (fault.position, fault.cause)),
        false => toml::from_str(text).map_err(|error| {
            (Position::of(text, error.span().map_or(0, |span| span.start)), text!("syntax.unexpected"))
        }),
    };
    parsed
        .map_err(|(at, cause)| error!("error.bad_source", line = at.line, column = at.column, cause = cause))
}

/// Without a byte-order mark or white space at its end. Lines keep their numbers, by which a fault is shown.
pub(crate) fn trimmed_keeping_lines(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim_end()
}
