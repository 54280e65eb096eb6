//! The folder in which a new Fermi is prepared. It is gone afterwards, however the job ends.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use base::error::At;
use base::log::OrLog;
use base::platform::{self, RemoveIfKilled};
use base::{Result, bail};
use files::content::real_path;
use files::tree;

const PREFIX: &str = ".fermi-install-";

pub(super) struct Workshop {
    path: PathBuf,
    /// The folder around it, if that was made for it.
    made: Option<PathBuf>,
    _if_killed: RemoveIfKilled,
    _lock: Option<File>,
}

impl Workshop {
    /// For a dry run, which must write nothing near Fermi.
    pub(super) fn temporary() -> Result<Self> {
        let folder = std::env::temp_dir();
        Ok(Self::new(make_in(&folder).at(&folder)?, None, None))
    }

    /// On the same disk as `bin`, so that files can be renamed into it. There is one at a time.
    pub(super) fn beside(bin: &Path, data: &Path) -> Result<Self> {
        let lock = lock(data)?;
        let parent = bin.parent().unwrap_or(bin);
        let made = (!parent.exists()).then(|| parent.to_owned());
        platform::create_private_folder(parent).at(bin)?;
        [parent, bin].into_iter().for_each(sweep);
        // A link may lead to a folder of the user's inside one that is not.
        let path = make_in(parent).or_else(|cause| make_in(bin).map_err(|_| cause)).at(bin)?;
        Ok(Self::new(path, made, Some(lock)))
    }

    fn new(path: PathBuf, made: Option<PathBuf>, lock: Option<File>) -> Self {
        Self { _if_killed: RemoveIfKilled::of(&path), path, made, _lock: lock }
    }

    pub(super) fn folder(&self, name: &str) -> io::Result<PathBuf> {
        let path = self.path.join(name);
        fs::create_dir(&path).map(|()| path)
    }

    pub(super) fn file(&self) -> io::Result<File> {
        tempfile::tempfile_in(&self.path)
    }
}

impl Drop for Workshop {
    fn drop(&mut self) {
        tree::remove(&self.path).or_log();
        if let Some(folder) = &self.made {
            // It fails, rightly, once Fermi is in it.
            fs::remove_dir(folder).ok();
        }
    }
}

fn make_in(folder: &Path) -> io::Result<PathBuf> {
    Ok(real_path(&tempfile::Builder::new().prefix(PREFIX).tempdir_in(folder)?.keep()))
}

fn lock(data: &Path) -> Result<File> {
    let path = data.join("install.lock");
    let file = platform::create_private_folder(data).and_then(|()| File::create(&path)).at(&path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => bail!("install.busy"),
        // Some network disks have no locks, which is no reason to refuse.
        _ => Ok(file),
    }
}

/// Removes what a power cut left, or what Windows would not delete while the old Fermi ran.
fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(PREFIX) {
            tree::remove(&entry.path()).or_log();
        }
    }
}
