//! Installing Fermi in `~/.fermi/bin`, whole or not at all. Updating is the same.

mod checksum;
pub mod release;
mod unpack;
mod workshop;

use std::fs::File;
use std::io::Seek;
use std::path::Path;
use std::time::Duration;

use base::error::At;
use base::platform::OS;
use base::{Result, Text, bail, error, text};
use fermi::Report;
use files::content::real_path;
use files::{MEGABYTE, tree, upgrade};
use serde::Serialize;
use ts_rs::TS;

use crate::net::Net;
use crate::process::{Process, Program};
use crate::progress::{Progress, Reporter};
use checksum::Checksum;
use workshop::Workshop;

const ARCHIVE_LIMIT: u64 = 500 * MEGABYTE;
/// A virus scanner may read the whole program before its first run.
const FIRST_RUN: Duration = Duration::from_secs(60);

/// Where the archive comes from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Release(&'a Net),
    File(&'a Path),
}

/// One install.
pub struct Order<'a> {
    pub source: Source<'a>,
    /// Our own data folder.
    pub data: &'a Path,
    /// Checks everything in a temporary folder, and installs nothing.
    pub dry_run: bool,
    /// Replaces the wait for the new Fermi's first run.
    pub patience: Option<Duration>,
}

/// What was installed, and what was checked.
#[derive(Serialize, TS)]
pub struct Receipt {
    pub summary: Text,
    pub checksum: Text,
    pub is_verified: bool,
}

/// The version in a tag or a line such as `v0.3.15`.
fn version_in(text: &str) -> Option<String> {
    let version = text.split_whitespace().last()?.trim_start_matches('v');
    let numbers: Vec<&str> = version.split(['-', '+']).next()?.split('.').collect();
    (numbers.len() == 3 && numbers.iter().all(|number| number.parse::<u64>().is_ok()))
        .then(|| version.to_owned())
}

/// Nothing of the old install changes until the new Fermi has run.
pub async fn install(report: &Report, order: Order<'_>, progress: Reporter<'_>) -> Result<Receipt> {
    let layout = &report.snapshot.layout;
    let shown = layout.bin();
    let bin = real_path(&shown);
    if bin.exists() && !bin.is_dir() {
        bail!("install.not_a_folder", file = shown);
    }
    let workshop = if order.dry_run { Workshop::temporary()? } else { Workshop::beside(&bin, order.data)? };
    let (mut archive, expected) = match order.source {
        Source::File(path) => (open(path)?, Checksum::beside(path)?),
        Source::Release(net) => {
            let file = workshop.file().at(&shown)?;
            let checksum = release::download(net, &file, &shown, progress).await?;
            (file, Some(checksum))
        }
    };
    progress(Progress::Unpacking);
    if let Some(expected) = &expected
        && Checksum::of(&archive).await.at(&shown)? != *expected
    {
        bail!("install.wrong_checksum");
    }
    let new = workshop.folder("new").at(&shown)?;
    archive.rewind().at(&shown)?;
    unpack::unpack(&archive, &new, &shown).await?;
    let version = first_run(report, &new, &workshop.folder("home").at(&shown)?, order.patience).await?;

    let summary = if order.dry_run {
        text!("install.would_install", version = version, folder = shown)
    } else {
        // Fermi's next start may copy whatever is staged over its own folder, even if that is older.
        let staged = layout.fermi().join("staged");
        tree::remove(&staged).at(&staged)?;
        upgrade::replace(&new, &bin, &workshop.folder("spare").at(&shown)?, OS.fermi_program()).at(&shown)?;
        text!("install.installed", version = version, folder = shown)
    };
    let is_verified = expected.is_some();
    let checksum = if is_verified { text!("install.verified") } else { text!("install.unverified") };
    Ok(Receipt { summary, checksum, is_verified })
}

fn open(archive: &Path) -> Result<File> {
    // Opening a pipe would wait for ever.
    let metadata = archive.metadata().at(archive)?;
    if !metadata.is_file() {
        bail!("error.not_a_file", file = archive);
    }
    if metadata.len() > ARCHIVE_LIMIT {
        bail!("error.too_large", file = archive, megabytes = ARCHIVE_LIMIT / MEGABYTE);
    }
    File::open(archive).at(archive)
}

/// The version that the Fermi in `folder` prints. It gets `empty` as its home, and none of the user's keys.
async fn first_run(
    report: &Report,
    folder: &Path,
    empty: &Path,
    patience: Option<Duration>,
) -> Result<String> {
    let file = folder.join(OS.fermi_program());
    if !file.is_file() {
        bail!("install.not_fermi", name = OS.fermi_program());
    }
    let shell = &report.snapshot.shell;
    let needed =
        ["PATH", "SystemRoot"].into_iter().filter_map(|name| Some((name, shell.get(name)?.to_owned())));
    let homes = OS.home_variables().iter().map(|&name| (name, empty.display().to_string()));
    let env = needed.chain(homes).map(|(name, value)| (name.to_owned(), value)).collect();
    let program = Program { file, args: vec!["--version".into()], env, folder: empty.to_owned() };
    let finished = (Process::run(&program, "", patience.unwrap_or(FIRST_RUN)).await)
        .map_err(|_| error!("install.other_computer"))?;
    let said = || finished.errors.lines().chain(finished.output.lines()).next().unwrap_or_default();
    match (finished.code, version_in(&finished.output)) {
        (Some(0), Some(version)) => Ok(version),
        (None, _) => bail!("install.does_not_run", cause = text!("error.timeout")),
        _ => bail!("install.does_not_run", cause = said().chars().take(200).collect::<String>()),
    }
}
