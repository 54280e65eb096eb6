//! Servers and skills as items, and the files that list them.

use std::path::Path;

use base::{Result, error, text};
use fermi::Report;
use files::jsonc::{entries, parse_object};
use files::{MEGABYTE, Position, is_json, js_trim, read_limited, utf8};
use serde_json::Value;

use crate::item::{Item, ItemSort, Part, Place};
use crate::mcp::convert::Converter;
use crate::skills::{SkillOffer, sources};

/// Claude Code keeps its history of prompts in the file that lists its servers.
const STATE_LIMIT: u64 = 256 * MEGABYTE;

/// A tool's JSON or TOML file. One that is not there holds nothing.
pub(super) fn read(report: &Report, path: &Path) -> Result<Value> {
    if !path.exists() {
        return Ok(Value::Null);
    }
    report.snapshot.refuse(path, report.snapshot.way_out(path))?;
    let bytes = read_limited(path, STATE_LIMIT)?;
    let text = js_trim(utf8(path, &bytes)?);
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

/// The servers under `key` of a file, or one item that says why the file cannot be read.
pub(super) fn servers_under(
    report: &Report,
    file: &Result<Value>,
    key: &str,
    path: &Path,
    place: &Place,
) -> Vec<Item> {
    match file {
        Ok(file) => servers(report, &file[key], path, place),
        Err(error) => {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            vec![Item::impossible(ItemSort::Server, &name, path, place, error.message.clone())]
        }
    }
}

pub(super) fn servers(report: &Report, by_name: &Value, path: &Path, place: &Place) -> Vec<Item> {
    let converter = Converter::new(report);
    entries(by_name)
        .map(|(name, entry)| Item::of_server(converter.convert(name, entry), path, place))
        .collect()
}

pub(super) fn skills(report: &Report, root: &Path, place: &Place) -> Vec<Item> {
    let item = |offer: SkillOffer| {
        let folder = Path::new(&offer.source);
        let stays = report.snapshot.refuse(folder, report.snapshot.way_out(folder));
        match stays.and_then(|()| offer.content()) {
            Ok(content) => {
                let parts = vec![Part::Skill { name: offer.name.clone(), content }];
                Item {
                    changes: offer.notes.clone(),
                    ..Item::new(ItemSort::Skill, &offer.name, folder, place, parts)
                }
            }
            Err(error) => {
                let name = folder.file_name().unwrap_or_default().to_string_lossy();
                Item::impossible(ItemSort::Skill, &name, folder, place, error.message)
            }
        }
    };
    sources::in_folder(root).into_iter().map(item).collect()
}
