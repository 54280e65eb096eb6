//! Whether two items of one name would make Fermi do the same.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use files::jsonc::same;
use files::{Disk, Kind, js_trim};
use serde_json::Value;

use super::items::{Item, Source};
use crate::Report;
use crate::agents::parts::files_of;
use crate::mcp::FoundServer;
use crate::mcp::server::Server;
use crate::models::Source as Origin;
use crate::settings::table::ValueKind;
use crate::skills::search::is_searched;

/// Of a folder, this many entries are compared.
const MOST_ENTRIES: usize = 500;

type Side<'a> = (&'a Report, &'a Item<'a>);

pub(super) fn is_same(one @ (first, old): Side, other @ (second, new): Side) -> bool {
    match (&old.source, &new.source) {
        // A level that nobody chose follows from the model, which is a difference of its own.
        (Source::Setting(key, _), _)
            if key.setting.kind == ValueKind::Level
                && [first, second].iter().all(|report| report.in_use.level_source == Origin::Default) =>
        {
            true
        }
        (Source::Setting(_, old), Source::Setting(_, new)) => same(old, new),
        (Source::Server(old), Source::Server(new)) => as_started(first, old) == as_started(second, new),
        (Source::Hook(old), Source::Hook(new)) => {
            same(&old.details.hook.to_entry(), &new.details.hook.to_entry())
        }
        (Source::Rule(_), _) => true,
        // A skill's other files are not read until it is used, so they count only between two folders.
        (Source::Skill(old), Source::Skill(new)) if old.file.path == new.file.path => {
            let bytes = |report: &Report| report.snapshot.disk.bytes(old.file.as_path()).ok().flatten();
            old.file.path.is_empty() || bytes(first) == bytes(second)
        }
        _ => {
            let [old, new] = [one, other].map(|(report, item)| item.files(report));
            old.keys().eq(new.keys())
                && old
                    .values()
                    .zip(new.values())
                    .all(|(old, new)| is_same_file((&first.snapshot.disk, old), (&second.snapshot.disk, new)))
        }
    }
}

/// With its variables as it gets them, so that a reference equals the value that it stands for.
fn as_started(report: &Report, found: &FoundServer) -> Value {
    let server = &found.details.server;
    let env = server.resolved_env(&report.variables).into_iter().collect();
    Server { env, ..server.clone() }.to_entry()
}

/// Line ends and outer blank lines make no difference to a model.
fn is_same_file(one: (&Disk, &PathBuf), other: (&Disk, &PathBuf)) -> bool {
    let [one, other]: [Arc<[u8]>; 2] =
        [one, other].map(|(disk, path)| disk.bytes(path).ok().flatten().unwrap_or_default());
    one == other
        || matches!((str::from_utf8(&one), str::from_utf8(&other)), (Ok(one), Ok(other)) if js_trim(one).lines().eq(js_trim(other).lines()))
}

impl Item<'_> {
    /// The files of a skill, agent, prompt or memory, each under its name within the item.
    pub fn files(&self, report: &Report) -> BTreeMap<PathBuf, PathBuf> {
        let disk = &report.snapshot.disk;
        let within = |folder: &Path, files: Vec<PathBuf>| {
            let named = |file: PathBuf| (file.strip_prefix(folder).unwrap_or(&file).to_owned(), file);
            files.into_iter().map(named).collect()
        };
        let alone = |file: &Path| within(file.parent().unwrap_or(file), vec![file.to_owned()]);
        match &self.source {
            Source::Skill(found) if !found.file.path.is_empty() => {
                within(found.folder(), files_under(disk, found.folder()))
            }
            Source::Agent(found) if !found.file.path.is_empty() => {
                within(found.folder(), files_of(disk, found))
            }
            Source::Prompt(prompt) if prompt.overridden => alone(prompt.file.as_path()),
            Source::Prompt(prompt) => {
                prompt.bundled.as_ref().map(|file| alone(file.as_path())).unwrap_or_default()
            }
            Source::Memory(path) => alone(path),
            _ => BTreeMap::new(),
        }
    }
}

/// Links to folders are not followed, since they may go round in circles.
fn files_under(disk: &Disk, folder: &Path) -> Vec<PathBuf> {
    let (mut files, mut folders, mut seen) = (Vec::new(), vec![folder.to_owned()], 0);
    while let Some(folder) = folders.pop() {
        let names = disk.list(&folder).unwrap_or_default();
        for name in names.iter().filter(|name| is_searched(name.as_ref())).take(MOST_ENTRIES - seen) {
            seen += 1;
            let path = folder.join(name);
            match disk.kind(&path) {
                Kind::File => files.push(path),
                Kind::Folder if disk.link(&path).is_none() => folders.push(path),
                _ => {}
            }
        }
    }
    files
}
