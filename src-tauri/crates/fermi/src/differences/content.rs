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
use crate::hooks::Hook;
use crate::mcp::server::{Server, Transport};
use crate::models::Source as Origin;
use crate::settings::table::ValueKind;
use crate::skills::search::is_searched;
use crate::variables::Variables;

/// Of a folder, this many entries are compared.
const MOST_ENTRIES: usize = 500;
/// What a hook gets if it names no time limit.
pub(crate) const HOOK_TIMEOUT_MS: u64 = 10_000;
/// What a file manager leaves in a folder.
const LITTER: [&str; 2] = [".DS_Store", "Thumbs.db"];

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
        (Source::Server(old), Source::Server(new)) => {
            server_as_started(&old.details.server, &first.variables)
                == server_as_started(&new.details.server, &second.variables)
        }
        (Source::Hook(old), Source::Hook(new)) => {
            old.details.has_empty_matcher == new.details.has_empty_matcher
                && same(&hook_as_run(&old.details.hook), &hook_as_run(&new.details.hook))
        }
        (Source::Rule(_), _) => true,
        // A skill's other files are not read until it is used, so they count only between two folders.
        (Source::Skill(old), Source::Skill(new)) if old.file.path == new.file.path => {
            old.file.path.is_empty() || has_the_same_bytes(first, second, old.file.as_path())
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

pub(super) fn has_the_same_bytes(first: &Report, second: &Report, file: &Path) -> bool {
    let [one, other] = [first, second].map(|report| &report.snapshot.disk);
    Arc::ptr_eq(one, other) || one.bytes(file).ok().flatten() == other.bytes(file).ok().flatten()
}

/// With its variables as it gets them, so that a reference equals the value that it stands for, and without the
/// fields that its transport does not use.
pub(crate) fn server_as_started(server: &Server, variables: &Variables) -> Server {
    let mut started = Server { env: server.resolved_env(variables).into_iter().collect(), ..server.clone() };
    started.env_allowlist.sort();
    started.sensitive_tools.sort();
    match started.transport {
        Transport::Stdio => started.url.clear(),
        Transport::Sse => (started.command, started.args) = Default::default(),
        Transport::Unknown(_) => {}
    }
    started
}

fn hook_as_run(hook: &Hook) -> Value {
    let mut hook = Hook { timeout_ms: hook.timeout_ms.or(Some(HOOK_TIMEOUT_MS)), ..hook.clone() };
    hook.tool_names.sort();
    hook.agent_ids.sort();
    hook.to_entry()
}

/// Line ends and outer blank lines make no difference to a model. Two files that cannot be read are not known to
/// be the same.
pub(crate) fn is_same_file(one: (&Disk, &PathBuf), other: (&Disk, &PathBuf)) -> bool {
    let [first, second] = match [one, other].map(|(disk, path)| disk.bytes(path)) {
        [Ok(first), Ok(second)] => [first, second].map(Option::unwrap_or_default),
        [Err(_), Err(_)] => return one.1 == other.1,
        _ => return false,
    };
    match (str::from_utf8(&first), str::from_utf8(&second)) {
        (Ok(first), Ok(second)) => js_trim(first).lines().eq(js_trim(second).lines()),
        _ => first == second,
    }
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
        let counts = |name: &&String| is_searched(name.as_ref()) && !LITTER.contains(&name.as_str());
        for name in names.iter().filter(counts).take(MOST_ENTRIES - seen) {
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
