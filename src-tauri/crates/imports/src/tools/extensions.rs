//! Servers and skills as items.

use std::path::Path;

use base::Result;
use fermi::Report;
use files::jsonc::entries;
use serde_json::Value;

use crate::item::{Item, ItemSort, Part, Place};
use crate::mcp::convert::Converter;
use crate::skills::{SkillOffer, sources};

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
