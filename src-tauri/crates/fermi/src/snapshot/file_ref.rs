//! How the window names a file.

use std::path::Path;

use serde::Serialize;
use ts_rs::TS;

/// A file as the window knows it: an id to send back, and a path to show.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct FileRef {
    pub id: String,
    pub path: String,
}

impl FileRef {
    pub fn new(path: &Path) -> Self {
        Self { id: Self::id_of(path), path: path.display().to_string() }
    }

    pub fn id_of(path: &Path) -> String {
        use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
        format!("{:x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(path.as_os_str()))
    }

    pub fn as_path(&self) -> &Path {
        Path::new(&self.path)
    }
}
