//! Fermi's latest release on GitHub.

use std::fs::File;
use std::path::Path;

use base::platform::OS;
use base::{Result, bail, error};
use reqwest::{Method, Response};
use url::Url;

use super::checksum::{self, Checksum};
use super::{ARCHIVE_LIMIT, version_in};
use crate::download::Download;
use crate::net::{self, Net};
use crate::progress::Reporter;

const LATEST: &str = "https://github.com/FelixRuiGao/Fermi/releases/latest/download";
const MOST_REDIRECTS: usize = 5;

/// Where this computer's archive is.
pub fn address() -> Result<String> {
    let name = OS.fermi_archive(std::env::consts::ARCH).ok_or_else(|| error!("install.no_build"))?;
    Ok(format!("{LATEST}/{name}"))
}

struct Asset {
    response: Response,
    /// The release that a redirect named on the way.
    version: Option<String>,
}

/// None if there is no such file. No key goes with these requests, so they may follow redirects.
async fn open(net: &Net, address: &str) -> Result<Option<Asset>> {
    let mut url = Url::parse(address).map_err(|_| error!("error.bad_url"))?;
    let mut version = None;
    for _ in 0..=MOST_REDIRECTS {
        let response = net::in_time(net.request(Method::GET, url.as_str()).send()).await?;
        match response.status().as_u16() {
            200 => return Ok(Some(Asset { response, version })),
            301..=303 | 307 | 308 => {}
            404 => return Ok(None),
            status => bail!("install.refused", status = status),
        }
        let next = response.headers().get("location").and_then(|next| url.join(next.to_str().ok()?).ok());
        url = next.filter(|next| next.scheme() == "https").ok_or_else(|| error!("install.bad_redirect"))?;
        let tag = url.path().split_once("/releases/download/").and_then(|(_, rest)| rest.split('/').next());
        version = version.or(tag.and_then(version_in));
    }
    bail!("install.bad_redirect")
}

/// The latest version, provided that it has a build for this computer.
pub async fn latest_version(net: &Net) -> Result<String> {
    let asset = open(net, &address()?).await?.ok_or_else(|| error!("install.not_published"))?;
    asset.version.ok_or_else(|| error!("install.latest_unknown"))
}

async fn published_checksum(net: &Net, archive: &str) -> Result<Checksum> {
    let missing = || error!("install.no_checksum");
    let mut response = open(net, &format!("{archive}.sha256")).await?.ok_or_else(missing)?.response;
    let mut bytes = Vec::new();
    while bytes.len() < checksum::LONGEST_LINE
        && let Some(chunk) = net::in_time(response.chunk()).await?
    {
        bytes.extend(chunk);
    }
    Checksum::parse(&bytes).ok_or_else(missing)
}

/// Writes the archive to `file`, and gives the checksum that it should have. Errors of the disk name `shown`.
pub(super) async fn download(net: &Net, file: &File, shown: &Path, report: Reporter<'_>) -> Result<Checksum> {
    let address = address()?;
    let response = open(net, &address).await?.ok_or_else(|| error!("install.not_published"))?.response;
    let checksum = published_checksum(net, &address).await?;
    Download { response, name: &address, most_bytes: ARCHIVE_LIMIT }.save(file, shown, report).await?;
    Ok(checksum)
}
