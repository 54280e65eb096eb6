//! Makes sure that the app opens again after a project has kept it from opening.

use std::path::{Path, PathBuf};

use base::log::OrLog;
use files::commit::write_own;
use files::tree;

/// A file that stands in the data folder for as long as the remembered project is being opened.
pub(super) struct Opening(PathBuf);

impl Opening {
    pub(super) fn in_folder(data: &Path) -> Self {
        Self(data.join("opening"))
    }

    /// The last run began to open its project and never finished.
    pub(super) fn has_failed(&self) -> bool {
        self.0.exists()
    }

    pub(super) fn begin(&self) {
        write_own(&self.0, b"").or_log();
    }

    pub(super) fn finish(&self) {
        tree::remove(&self.0).or_log();
    }
}
