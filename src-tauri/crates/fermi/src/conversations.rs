//! The open project's saved sessions, as `fermi sessions` lists them. They are read here so that nothing must be run.

use std::cmp::Reverse;
use std::fs::{self, DirEntry};
use std::path::Path;

use files::jsonc::truthy;
use files::{MEGABYTE, read_limited};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::Report;

const MOST_LISTED: usize = 20;
/// Each record, with its field for the last activity. Old sessions have only the second.
const RECORDS: [(&str, &str); 2] = [("meta.json", "last_active_at"), ("log.json", "updated_at")];

/// One of Fermi's saved sessions.
#[derive(Serialize, TS)]
pub struct Conversation {
    pub id: String,
    pub title: String,
    pub last_active: String,
    pub turns: u64,
}

/// Latest first. Only those that were written last are opened, since there may be thousands.
pub fn recent(report: &Report) -> Vec<Conversation> {
    let Some(store) = report.snapshot.layout.store() else { return Vec::new() };
    let folders = fs::read_dir(store).into_iter().flatten().flatten().filter(is_session);
    let mut folders: Vec<_> = folders.map(|folder| folder.path()).collect();
    folders.sort_by_cached_key(|folder| {
        Reverse(RECORDS.iter().find_map(|(name, _)| fs::metadata(folder.join(name)).ok()?.modified().ok()))
    });
    let mut recent: Vec<_> =
        folders.iter().filter_map(|folder| read(folder, report)).take(MOST_LISTED).collect();
    recent.sort_by(|one, other| other.last_active.cmp(&one.last_active));
    recent
}

/// Fermi names each with a UUID.
fn is_session(folder: &DirEntry) -> bool {
    let name = folder.file_name();
    let name = name.to_string_lossy();
    name.split('-').map(str::len).eq([8, 4, 4, 4, 12])
        && name.chars().all(|letter| letter == '-' || letter.is_ascii_hexdigit())
}

fn read(folder: &Path, report: &Report) -> Option<Conversation> {
    let (record, time) = RECORDS.iter().find_map(|(name, time)| {
        let path = Some(folder.join(name)).filter(|path| path.is_file())?;
        let record: Value = serde_json::from_slice(&read_limited(&path, 4 * MEGABYTE).ok()?).ok()?;
        Some((record, *time))
    })?;
    let turns = record["turn_count"].as_u64().filter(|turns| *turns > 0 && !truthy(&record["archived"]))?;
    let first_of = |keys: [&str; 2]| keys.iter().find_map(|key| record[key].as_str()).unwrap_or_default();
    Some(Conversation {
        id: folder.file_name()?.to_string_lossy().into_owned(),
        title: report.redactor.prose(first_of(["title", "summary"])),
        last_active: first_of([time, "created_at"]).to_owned(),
        turns,
    })
}
