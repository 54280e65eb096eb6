//! What stands at a path.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::At;
use base::{Result, error, platform};

use crate::{MEGABYTE, read_limited};

/// A file, a link or a whole folder, held in memory.
#[derive(Clone, Debug)]
pub enum Content {
    File {
        bytes: Arc<[u8]>,
        /// With none, the user's umask decides.
        mode: Option<u32>,
    },
    Link(PathBuf),
    Folder(BTreeMap<String, Content>),
}

/// Modes do not count: a new file's is unknown until it exists.
impl PartialEq for Content {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::File { bytes: one, .. }, Self::File { bytes: other, .. }) => one == other,
            (Self::Link(one), Self::Link(other)) => one == other,
            (Self::Folder(one), Self::Folder(other)) => one == other,
            _ => false,
        }
    }
}

/// How much more a folder or an archive may hold.
pub struct Allowance {
    pub bytes: u64,
    pub entries: usize,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { bytes: 200 * MEGABYTE, entries: 10_000 }
    }
}

impl Allowance {
    pub fn spend(&mut self, source: &Path, bytes: u64) -> Result<()> {
        let limit = Self::default();
        self.entries = (self.entries.checked_sub(1))
            .ok_or_else(|| error!("error.too_many_entries", file = source, count = limit.entries))?;
        self.bytes = (self.bytes.checked_sub(bytes))
            .ok_or_else(|| error!("error.too_large", file = source, megabytes = limit.bytes / MEGABYTE))?;
        Ok(())
    }
}

impl Content {
    pub fn text(text: &str) -> Self {
        Self::File { bytes: text.as_bytes().into(), mode: None }
    }

    /// Reads the entry itself: a link is not followed.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        if fs::symlink_metadata(path).is_err() {
            return Ok(None);
        }
        Self::read_within(path, path, &mut Allowance::default()).map(Some)
    }

    fn read_within(root: &Path, path: &Path, allowance: &mut Allowance) -> Result<Self> {
        let metadata = fs::symlink_metadata(path).at(path)?;
        allowance.spend(root, if metadata.is_file() { metadata.len() } else { 0 })?;
        if metadata.is_symlink() {
            return Ok(Self::Link(fs::read_link(path).at(path)?));
        }
        if !metadata.is_dir() {
            let bytes = read_limited(path, Allowance::default().bytes)?.into();
            return Ok(Self::File { bytes, mode: Some(platform::mode(&metadata)) });
        }
        let mut children = BTreeMap::new();
        for entry in fs::read_dir(path).at(path)? {
            let path = entry.at(path)?.path();
            let name = path.file_name().and_then(|name| name.to_str());
            let name = name.ok_or_else(|| error!("error.bad_name", name = path))?;
            children.insert(name.to_owned(), Self::read_within(root, &path, allowance)?);
        }
        Ok(Self::Folder(children))
    }

    /// Creates this at a path where nothing stands.
    pub fn create(&self, path: &Path) -> std::io::Result<()> {
        match self {
            Self::File { bytes, mode } => platform::write_new(path, bytes, *mode),
            Self::Link(target) => platform::link(target, path),
            Self::Folder(children) => {
                fs::create_dir(path)?;
                children.iter().try_for_each(|(name, child)| child.create(&path.join(name)))
            }
        }
    }

    /// For a copy of files that may have been installed read-only.
    pub fn writable(self) -> Self {
        match self {
            Self::File { bytes, mode } => Self::File { bytes, mode: mode.map(|mode| mode | 0o200) },
            Self::Folder(children) => {
                Self::Folder(children.into_iter().map(|(name, child)| (name, child.writable())).collect())
            }
            link => link,
        }
    }

    pub fn bytes(&self) -> Option<&[u8]> {
        if let Self::File { bytes, .. } = self { Some(bytes) } else { None }
    }

    pub fn mode(&self) -> Option<u32> {
        if let Self::File { mode, .. } = self { *mode } else { None }
    }

    pub fn get(&self, inner: &Path) -> Option<&Self> {
        inner.iter().try_fold(self, |content, name| match content {
            Self::Folder(children) => children.get(name.to_str()?),
            _ => None,
        })
    }

    /// Puts or removes an entry at any depth, making the folders on the way.
    pub fn put(&mut self, inner: &Path, content: Option<Self>) {
        let mut names = inner.iter();
        let (Some(name), Self::Folder(children)) = (names.next(), self) else { return };
        let (name, rest) = (name.to_string_lossy().into_owned(), names.as_path());
        match content {
            _ if rest != Path::new("") => {
                children.entry(name).or_insert_with(|| Self::Folder(BTreeMap::new())).put(rest, content);
            }
            Some(content) => drop(children.insert(name, content)),
            None => drop(children.remove(&name)),
        }
    }

    /// Every file and link, with its path under `root`.
    pub fn leaves(&self, root: &Path) -> Vec<(PathBuf, &Self)> {
        match self {
            Self::Folder(children) => {
                children.iter().flat_map(|(name, child)| child.leaves(&root.join(name))).collect()
            }
            _ => vec![(root.to_owned(), self)],
        }
    }
}

/// Follows every link in `path`, also where its end does not exist yet.
pub fn real_path(path: &Path) -> PathBuf {
    fn follow(path: &Path, hops_left: u8) -> PathBuf {
        if let Ok(real) = platform::canonical(path) {
            return real;
        }
        let (Some(parent), Some(name)) = (path.parent(), path.file_name()) else { return path.to_owned() };
        let parent = follow(parent, hops_left);
        match fs::read_link(parent.join(name)) {
            Ok(target) if hops_left > 0 => follow(&parent.join(target), hops_left - 1),
            _ => parent.join(name),
        }
    }
    follow(path, 8)
}
