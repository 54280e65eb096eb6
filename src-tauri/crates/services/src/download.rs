//! Saving a large response to a file, within limits of size and time.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use base::error::At;
use base::{Error, Result, bail, error};
use files::MEGABYTE;
use reqwest::Response;

use crate::net;
use crate::progress::{Progress, Reporter};

/// Enough for a slow line, and an end to one that only trickles.
const LONGEST: Duration = Duration::from_secs(2 * 60 * 60);
const REPORTED_EVERY: u64 = MEGABYTE / 10;

/// A response whose body is still to come.
pub(crate) struct Download<'a> {
    pub response: Response,
    /// What to call it in messages.
    pub name: &'a str,
    pub most_bytes: u64,
}

impl Download<'_> {
    /// Errors of the disk name `shown`.
    pub(crate) async fn save(mut self, mut file: &File, shown: &Path, report: Reporter<'_>) -> Result<()> {
        let (total, began) = (self.response.content_length(), Instant::now());
        let (mut bytes, mut reported) = (0, 0);
        let cut = |cause: Error| error!("error.download_cut", cause = cause.message);
        while let Some(chunk) = net::in_time(self.response.chunk()).await.map_err(cut)? {
            bytes += chunk.len() as u64;
            if total.unwrap_or(0).max(bytes) > self.most_bytes {
                bail!("error.too_large", file = self.name, megabytes = self.most_bytes / MEGABYTE);
            }
            if began.elapsed() > LONGEST {
                return Err(cut(error!("error.timeout")));
            }
            file.write_all(&chunk).at(shown)?;
            if reported == 0 || bytes - reported >= REPORTED_EVERY {
                reported = bytes;
                report(Progress::Downloaded { bytes, total });
            }
        }
        Ok(())
    }
}
