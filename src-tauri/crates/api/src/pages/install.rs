//! Installing and updating Fermi.

use std::path::Path;

use base::{Result, Text};
use fermi::version::version_numbers;
use serde::Serialize;
use services::install::{self, Order, Receipt, Source, release};
use services::installed;
use ts_rs::TS;

use crate::Context;

/// How the installed Fermi compares with the latest release.
#[derive(Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Freshness {
    Current,
    Outdated,
    /// The installed one does not say its version.
    Unknown,
}

/// What a check for updates found.
#[derive(Serialize, TS)]
pub struct UpdateCheck {
    pub latest: String,
    pub freshness: Freshness,
}

/// Installs the latest release, or the archive that the user picked.
pub async fn install_fermi(context: Context<'_>, file: Option<String>) -> Result<Receipt> {
    let file = file.map(|id| context.app.picked(&id)).transpose()?;
    install_from(context, file.as_deref(), false).await
}

/// The same for the command line, which has a path.
pub async fn install_from(
    Context { app, progress, .. }: Context<'_>,
    file: Option<&Path>,
    dry_run: bool,
) -> Result<Receipt> {
    let net;
    let report = app.settled_report().await;
    let source = match file {
        Some(file) => Source::File(file),
        None => {
            net = app.net().await?;
            Source::Release(&net)
        }
    };
    let order = Order { source, data: &app.config.data, dry_run, patience: app.overrides.patience };
    let receipt = install::install(&report, order, progress).await?;
    app.config.refresh();
    Ok(receipt)
}

/// Says so if typing `fermi` in a terminal starts another copy than the one in `~/.fermi/bin`.
pub fn other_copy(Context { app, .. }: Context<'_>) -> Option<Text> {
    installed::other_copy(&app.report())
}

/// Where a browser can download this computer's archive. None if there is no build for it.
pub fn release_address(_: Context) -> Result<Option<String>> {
    Ok(release::address().ok())
}

/// Fails unless GitHub has named its latest release.
pub async fn check_for_update(Context { app, .. }: Context<'_>) -> Result<UpdateCheck> {
    let latest = release::latest_version(&app.net().await?).await?;
    // A prerelease comes before its release.
    let rank = |version: &str| (version_numbers(version), !version.contains('-'));
    let freshness =
        match installed::installation(&*app.settled_report().await).await.and_then(|own| own.version) {
            Some(own) if rank(&own) >= rank(&latest) => Freshness::Current,
            Some(_) => Freshness::Outdated,
            None => Freshness::Unknown,
        };
    Ok(UpdateCheck { latest, freshness })
}
