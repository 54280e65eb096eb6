//! Text that was typed and not saved, kept until the user saves or discards it.

use std::path::PathBuf;

use base::Result;
use base::digest::digest;
use base::error::At;
use changes::Config;
use changes::scrub::{Scrubbed, SecretFinder, with_gaps_as};
use files::commit::write_own;
use files::{TEXT_LIMIT, read_limited, tree};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Context;

const VERSION: u32 = 1;

#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Unsaved {
    /// Names the file or form, the same in every run of the app.
    pub key: String,
    /// The page on which it was typed.
    pub page: String,
    /// What the user began from.
    pub was: String,
    pub now: String,
}

/// As in history, a fingerprint stands in the place of each secret.
#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    key: String,
    page: String,
    was: Scrubbed,
    now: Scrubbed,
}

fn folder(config: &Config) -> PathBuf {
    config.data.join("unsaved")
}

/// The name under which a draft is scrubbed. A key holds its file's path, and settings are read more warily
/// than prose.
fn scrubbed_as(key: &str) -> PathBuf {
    format!("{key}.{}", if key.contains(".json") { "json" } else { "txt" }).into()
}

/// A secret that was typed and is in none of Fermi's files comes back blank in a later run.
pub fn unsaved(Context { app, .. }: Context) -> Result<Vec<Unsaved>> {
    let config = &app.config;
    let report = config.report();
    let read = |file: std::fs::DirEntry| {
        let stored: Stored =
            serde_json::from_slice(&read_limited(&file.path(), 4 * TEXT_LIMIT).ok()?).ok()?;
        let (path, mut recall) =
            (scrubbed_as(&stored.key), SecretFinder::new(&config.history.memory, &report, &[]));
        let [was, now] = [&stored.was, &stored.now]
            .map(|text| with_gaps_as(&String::from_utf8_lossy(&recall.bytes(&path, text)), ""));
        (stored.version == VERSION).then_some(Unsaved { key: stored.key, page: stored.page, was, now })
    };
    Ok(std::fs::read_dir(folder(config)).into_iter().flatten().flatten().filter_map(read).collect())
}

/// Replaces what was kept under its key.
pub fn keep_unsaved(Context { app, .. }: Context, Unsaved { key, page, was, now }: Unsaved) -> Result<()> {
    let config = &app.config;
    let (path, report) = (folder(config).join(digest(key.as_bytes())), config.report());
    let [was, now] = [was, now]
        .map(|text| config.history.memory.scrub(&scrubbed_as(&key), text.as_bytes(), &report.redactor));
    let stored = serde_json::to_vec(&Stored { version: VERSION, key, page, was, now });
    write_own(&path, &stored.map_err(std::io::Error::from).at(&path)?)
}

/// Forgets what was kept under this key.
pub fn discard_unsaved(Context { app, .. }: Context, key: String) -> Result<()> {
    let path = folder(&app.config).join(digest(key.as_bytes()));
    tree::remove(&path).at(&path)
}
