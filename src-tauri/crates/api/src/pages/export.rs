//! Saving the setup to one file.

use std::path::Path;

use base::error::At;
use base::{Result, Text, bail, message, text};
use files::content::real_path;
use imports::setup::{self, SetupChoice, SetupPart};
use serde::Serialize;
use ts_rs::TS;

use crate::{App, Context};

const SUGGESTED_NAME: &str = "fermi-setup.json";

/// What there is to save.
#[derive(Serialize, TS)]
pub struct SetupContents {
    /// How many items each part has: of the user's own, and of the open project's.
    pub parts: Vec<(SetupPart, [usize; 2])>,
    /// The open project's name, if it has any.
    pub project: Option<String>,
}

/// What was saved, and what was not.
#[derive(Serialize, TS)]
pub struct Exported {
    pub summary: Text,
    pub notes: Vec<Text>,
}

/// The parts to choose from.
pub fn setup_contents(Context { app, .. }: Context) -> Result<SetupContents> {
    let report = app.report();
    let parts = setup::contents(&report)?;
    let project =
        report.snapshot.layout.project.as_deref().filter(|_| parts.iter().any(|(_, [_, own])| *own > 0));
    let project = project.and_then(Path::file_name).map(|name| name.to_string_lossy().into_owned());
    Ok(SetupContents { parts, project })
}

/// Asks where to save it. Nothing if the user backs out.
pub fn export_setup(Context { app, desktop, .. }: Context, choice: SetupChoice) -> Result<Option<Exported>> {
    choice.check()?;
    desktop.pick_new(SUGGESTED_NAME).map(|path| save(app, &choice, &path, false)).transpose()
}

/// For the command line: every part and no secret.
pub fn export(Context { app, .. }: Context, path: &Path, dry_run: bool) -> Result<Exported> {
    check_replaceable(path)?;
    let choice = SetupChoice { parts: SetupPart::ALL.into(), with_project: true, passphrase: None };
    save(app, &choice, path, dry_run)
}

/// With nobody to ask, only an empty file goes, or a saved setup that this version can read whole.
fn check_replaceable(path: &Path) -> Result<()> {
    if !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Ok(());
    }
    match setup::has_keys(path) {
        Ok(_) => Ok(()),
        Err(error) if error.code() == "setup.newer" => bail!("setup.would_replace_newer", file = path),
        Err(_) => bail!("setup.would_replace", file = path),
    }
}

fn save(app: &App, choice: &SetupChoice, path: &Path, dry_run: bool) -> Result<Exported> {
    let (report, real) = (app.config.refresh(), real_path(&std::path::absolute(path).at(path)?));
    let layout = &report.snapshot.layout;
    if real.exists() && !real.is_file() {
        bail!("error.not_a_file", file = path);
    }
    if layout.places(|layer| layout.root(layer)).iter().any(|(_, root)| real.starts_with(real_path(root))) {
        bail!("setup.in_fermis_folder", file = path);
    }
    let saved = setup::save(&report, choice, path)?;
    if !dry_run {
        services::setup::write(&real, &saved.bytes)?;
    }
    let summary = if dry_run { message!("setup.would_save") } else { message!("setup.saved") };
    Ok(Exported { summary: text!(summary, count = saved.items, file = path), notes: saved.notes })
}
