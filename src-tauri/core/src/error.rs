use std::io::{self, ErrorKind};
use std::path::Path;

use serde::Serialize;

use crate::Text;

pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong, in words for the user. The message key is the error's code.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Error(pub Text);

impl Error {
    pub fn code(&self) -> &str {
        &self.0.key
    }

    pub fn io(file: &Path, cause: &io::Error) -> Self {
        match cause.kind() {
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                error!("error.denied", file = file)
            }
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => error!("error.disk_full", file = file),
            ErrorKind::NotFound => error!("error.not_found", file = file),
            _ => error!("error.io", file = file, cause = cause.to_string()),
        }
    }
}

pub trait At<T> {
    /// Names the file that an operation failed on.
    fn at(self, file: &Path) -> Result<T>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, file: &Path) -> Result<T> {
        self.map_err(|cause| Error::io(file, &cause))
    }
}
