//! What was seen at one path, and its text once that is asked for.

use std::any::Any;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime};

use base::error::At;
use base::{Result, platform};
use parking_lot::Mutex;

use crate::{TEXT_LIMIT, read_limited};

/// Some file systems keep times this coarsely, so a newer file can change and keep its stamp.
const CLOCK_STEP: Duration = Duration::from_secs(2);

/// What is at a path, once links are followed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Missing,
    /// A link whose target is gone, or that goes round in a circle.
    Dangling,
    File,
    Folder,
    Other,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Stamp {
    pub kind: Kind,
    /// Where it points, if it is a link.
    pub link: Option<PathBuf>,
    pub mode: Option<u32>,
    pub length: u64,
    modified: Option<SystemTime>,
    identity: (u64, i64),
}

impl Stamp {
    pub(crate) fn of(path: &Path) -> Self {
        let Ok(own) = fs::symlink_metadata(path) else { return Self::default() };
        let link = own.is_symlink().then(|| fs::read_link(path).unwrap_or_default());
        let Ok(metadata) = (if link.is_some() { fs::metadata(path) } else { Ok(own) }) else {
            return Self::pretended(Kind::Dangling, link, None);
        };
        let kind = match metadata.file_type() {
            kind if kind.is_file() => Kind::File,
            kind if kind.is_dir() => Kind::Folder,
            _ => Kind::Other,
        };
        let (mode, identity) = (Some(platform::mode(&metadata)), platform::identity(&metadata));
        Self { kind, link, mode, length: metadata.len(), modified: metadata.modified().ok(), identity }
    }

    pub(crate) fn pretended(kind: Kind, link: Option<PathBuf>, mode: Option<u32>) -> Self {
        Self { kind, link, mode, ..Self::default() }
    }

    fn is_recent(&self) -> bool {
        self.modified.and_then(|time| time.elapsed().ok()).is_some_and(|age| age < CLOCK_STEP)
    }
}

pub(crate) struct Node {
    /// Where its bytes or its children are read from.
    pub source: Arc<OsStr>,
    pub stamp: Stamp,
    recent: AtomicBool,
    pub bytes: OnceLock<Result<Arc<[u8]>>>,
    pub children: OnceLock<Result<Arc<[String]>>>,
    pub parsed: Mutex<Option<Arc<dyn Any + Send + Sync>>>,
}

impl Node {
    pub(crate) fn new(source: Arc<OsStr>, stamp: Stamp) -> Self {
        let (bytes, children, parsed) = Default::default();
        Self { source, recent: stamp.is_recent().into(), stamp, bytes, children, parsed }
    }

    /// The same entry under another name, which what was parsed from it would still have.
    pub(crate) fn renamed(&self, link: Option<PathBuf>) -> Self {
        let stamp = Stamp { link, ..self.stamp.clone() };
        Self {
            bytes: self.bytes.clone(),
            children: self.children.clone(),
            ..Self::new(self.source.clone(), stamp)
        }
    }

    pub(crate) fn path(&self) -> &Path {
        Path::new(&*self.source)
    }

    pub(crate) fn read_file(&self) -> Result<Arc<[u8]>> {
        read_limited(self.path(), TEXT_LIMIT).map(Arc::from)
    }

    pub(crate) fn read_folder(&self) -> Result<Arc<[String]>> {
        let entries = fs::read_dir(self.path()).at(self.path())?.flatten();
        let mut names: Vec<String> =
            entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort_unstable();
        Ok(names.into())
    }

    pub(crate) fn is_current(&self, now: &Stamp) -> bool {
        if now.kind == Kind::Folder && self.children.get().is_none() && now.link.is_none() {
            return self.stamp.kind == Kind::Folder && self.stamp.link.is_none();
        }
        if *now != self.stamp {
            return false;
        }
        let trusted = !self.recent.load(Ordering::Relaxed);
        let still_recent = now.is_recent();
        let same = trusted
            || (self.bytes.get().is_none_or(|bytes| bytes.is_err() || *bytes == self.read_file())
                && self.children.get().is_none_or(|children| *children == self.read_folder()));
        self.recent.fetch_and(still_recent || !same, Ordering::Relaxed);
        same
    }
}
