//! Errors: a message for the user, and a kind for callers that can do something about it.

use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::Text;

/// An error with a message from the catalogue, written like [`text!`].
#[macro_export]
macro_rules! error {
    ($($message:tt)+) => { $crate::Error::from($crate::text!($($message)+)) };
}

/// Returns early with [`error!`].
#[macro_export]
macro_rules! bail {
    ($($message:tt)+) => { return Err($crate::error!($($message)+)) };
}

/// A result whose error can be shown to the user.
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong. The window gets only its message, whose key is the error's code.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Error {
    pub message: Text,
    #[serde(skip)]
    pub kind: ErrorKind,
}

/// The errors that some caller tells from the rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum ErrorKind {
    #[default]
    Other,
    /// The operating system's own words are in the message.
    System,
    /// A file changed between being read and being written.
    Moved,
    /// This file is not UTF-8.
    NotUtf8(PathBuf),
    /// This file does not parse.
    Unparsed(PathBuf),
    /// The input is larger than we read.
    PastLimit,
    /// A service did not accept the key or token.
    Unauthorized,
    /// The input is sound, but has nothing of what was looked for.
    NothingFound,
    /// What we stored ourselves is gone or cannot be read.
    Damaged,
}

impl From<Text> for Error {
    fn from(message: Text) -> Self {
        Self { message, kind: ErrorKind::Other }
    }
}

impl Error {
    pub fn of_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// The key of its message, for logs and tests.
    pub fn code(&self) -> &str {
        &self.message.key
    }
}

/// Turns the system's errors into ours.
pub trait At<T> {
    /// Names the file that an operation failed on.
    fn at(self, file: &Path) -> Result<T>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, file: &Path) -> Result<T> {
        use io::ErrorKind::{NotFound, PermissionDenied, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
        self.map_err(|cause| match cause.kind() {
            PermissionDenied | ReadOnlyFilesystem => error!("error.denied", file = file),
            StorageFull | QuotaExceeded => error!("error.disk_full", file = file),
            NotFound => error!("error.not_found", file = file),
            _ => error!("error.io", file = file, cause = cause.to_string()).of_kind(ErrorKind::System),
        })
    }
}
